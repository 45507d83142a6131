"""`--web`: static files that play the game in a browser. game/web is what runs in them.

Every file but the three at the top is named by its content, so no cache can mix two versions.
"""

import gzip
import hashlib
import html
import io
import json
import tarfile
import zipfile
from pathlib import Path, PurePosixPath

import assets
from ecs import InputError
from game.export import icons, outputs
from game.export.parcel import Parcel
from game.export.progress import Job, Progress
from game.ui.lettering import FONT_FILES

#: build/web makes it.
RUNTIME = assets.FOLDER / "web-runtime.tar.xz"

Files = dict[str, bytes]

_ROOT = assets.FOLDER.parent
_CLIENT = _ROOT / "game" / "online" / "client"
_NOT_IN_A_PAGE = tuple(
    f"game/{folder}/"
    for folder in ("bench", "cli", "conformance", "desktop", "export", "mods/templates")
)
#: The browser fetches these when they are shown. Python has an empty file in the place of each.
_ART = ".png", ".wav", ".mp3", ".otf", ".ttf"
_GROUND = "#081316"
_NOT_SERVED = "The game did not load. Reload it, or if it is a file, put it on a web server."


def plan(parcel: Parcel, folder: Path) -> Job:
    if not RUNTIME.is_file():
        raise InputError(
            "--web needs the web runtime: use the executable, which has it, or in a checkout "
            "run `python3 build/tasks.py web-runtime`"
        )
    outputs.check_folder(folder, parcel.id)

    def write(progress: Progress) -> Path:
        files = _site(parcel, progress)
        with outputs.whole_folder(folder, parcel.id) as draft:
            for done, (name, content) in enumerate(files.items(), 1):
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(content)
                progress("Writing the site", done / len(files))
        return folder

    return write


def own_python() -> Files:
    """The source of the engine and the screens. An executable has it only in its runtime."""
    packages = (_ROOT / name for name in ("assets", "ecs", "game"))
    found = {f.relative_to(_ROOT).as_posix(): f for p in packages for f in p.rglob("*.py")}
    return {n: f.read_bytes() for n, f in found.items() if not n.startswith(_NOT_IN_A_PAGE)}


def _site(parcel: Parcel, progress: Progress) -> Files:
    site: Files = {}

    def add(folder: str, suffix: str, content: bytes) -> str:
        site[address := f"{folder}/{_tag(content)}{suffix}"] = content
        return address

    def part(content: bytes, done: float) -> dict[str, object]:
        progress("Packing the game", done)
        # Some hosts would have the browser unpack a .gz by itself.
        packed = gzip.compress(content, 8, mtime=0)
        return {"address": add("parts", ".bin", packed), "bytes": len(packed)}

    progress("Packing the game", 0)
    runtime = _read_runtime()
    plugins = {f"plugins/{name}": content for name, content in parcel.files().items()}
    app = own_python() | _assets() | plugins
    addresses = {
        name: add("art", suffix, content)
        for name, content in app.items()
        if (suffix := PurePosixPath(name).suffix.lower()) in _ART
    }
    app |= dict.fromkeys(addresses, b"") | {"addresses.json": json.dumps(addresses).encode()}
    later = _under("later", runtime)
    description = {
        "id": parcel.id,
        "wasm": part(runtime["pyodide/pyodide.asm.wasm"], 0.2),
        "glue": part(runtime["pyodide/pyodide.asm.mjs"], 0.5),
        "files": part(_joined(_disk(_under("first", runtime), app)), 0.6),
        "later": {"address": add("parts", ".bin", _zipped(later)), "modules": _modules(later)},
        "lock": runtime["pyodide/pyodide-lock.json"].decode(),
    }
    client = _files_in(_CLIENT, ".js", ".css") | {"site/pyodide.js": runtime["pyodide/pyodide.mjs"]}
    offline, folder = client.pop("site/offline.js"), f"client-{_tag(_joined(client))}"
    site |= {f"{folder}/{name}": content for name, content in client.items()}
    icon = (parcel.subject and parcel.subject.icon()) or assets.FOLDER / "icon.png"
    pictures = {side: add("art", ".png", icons.square(icon, side)) for side in (192, 512)}
    page = _page(parcel, folder, pictures[192], description)
    # A browser looks for a new version whenever this script differs.
    listed = f"FILES = {json.dumps(sorted(site))}; // {_tag(page)}".encode()
    site |= {
        "index.html": page,
        "manifest.json": _manifest(parcel, pictures),
        "offline.js": offline.replace(b"FILES = [];", listed),
    }
    licences = {file.name: file.read_bytes() for file in assets.FOLDER.glob("*/*-LICENSE.txt")}
    licences |= _under("licences", runtime) | parcel.licences()
    return site | {f"licences/{name}": content for name, content in licences.items()}


def _read_runtime() -> Files:
    try:
        with tarfile.open(RUNTIME, "r|xz") as packed:
            return {one.name: file.read() for one in packed if (file := packed.extractfile(one))}
    except tarfile.TarError as error:
        raise InputError(f"{RUNTIME} is damaged ({error}); download or build it again") from None


def _assets() -> Files:
    files = _files_in(assets.FOLDER, ".png", ".wav", ".mp3", ".json", ".frag", ".vert")
    files |= {f"fonts/{font.name}": font.read_bytes() for font in FONT_FILES.values()}
    return {f"assets/{name}": content for name, content in files.items()}


def _disk(built: Files, app: Files) -> Files:
    """What Python finds as it starts. A source that has changed since the build stays, and wins."""
    plugins = {name.split("/")[1] for name in app if name.startswith("plugins/")}
    files = built | {f"app/{name}": content for name, content in app.items()}

    def is_wanted(name: str) -> bool:
        if name.startswith("app/plugins/"):
            return name.split("/")[2] in plugins
        return f"{name}c" not in built or files[name] != built[name]

    return {f"/{name}": content for name, content in files.items() if is_wanted(name)}


def _page(parcel: Parcel, client: str, icon: str, description: object) -> bytes:
    """The host's own page, with what a site adds."""
    title, about = html.escape(parcel.title), html.escape(_about(parcel))
    head = (
        f'<title>{title}</title>\n    <meta name="description" content="{about}">\n'
        f'    <link rel="manifest" href="manifest.json">\n'
        f'    <link rel="apple-touch-icon" href="{icon}">'
    )
    loading = (
        f'<img src="{icon}" alt="" width="96" height="96">{title}'
        '<progress id="loaded" value="0" aria-label="Loading"></progress>'
    )
    page = (_CLIENT / "index.html").read_text("utf-8").replace("client/icon.svg", icon)
    page = page.replace('"client/', f'"{client}/').replace("Joining…", loading)
    page = page.replace("<script ", f"<script onerror=\"notice.textContent = '{_NOT_SERVED}'\" ")
    page = page.replace("<body>", f'<body data-site="{html.escape(json.dumps(description))}">')
    return page.replace("<title>Tilewright</title>", head).encode()


def _manifest(parcel: Parcel, pictures: dict[int, str]) -> bytes:
    manifest = {
        "name": parcel.title,
        "description": _about(parcel),
        "start_url": "./",
        "display": "standalone",
        "background_color": _GROUND,
        "theme_color": _GROUND,
        "icons": [
            {"src": address, "sizes": f"{side}x{side}", "type": "image/png"}
            for side, address in pictures.items()
        ],
    }
    return json.dumps(manifest, indent=2).encode()


def _about(parcel: Parcel) -> str:
    return parcel.subject.manifest.about if parcel.subject else "Strategy games, and room for yours"


def _files_in(folder: Path, *suffixes: str) -> Files:
    files = (file for file in folder.rglob("*") if file.suffix in suffixes)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def _under(folder: str, files: Files) -> Files:
    return {n.partition("/")[2]: c for n, c in files.items() if n.startswith(f"{folder}/")}


def _joined(files: Files) -> bytes:
    """As `unpack` in client/site/runtime.js reads them."""
    names = sorted(files)
    lengths = json.dumps({name: len(files[name]) for name in names})
    return b"".join([f"{lengths}\n".encode(), *(files[name] for name in names)])


def _zipped(files: Files) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w") as zipped:
        for name, file in files.items():
            zipped.writestr(zipfile.ZipInfo(name), file, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _modules(files: Files) -> str:
    """Those of a package that is wholly among them are found through the package."""
    names = {n[:-3].removesuffix("/__init__").replace("/", ".") for n in files if n[-3:] == ".py"}
    return " ".join(sorted(name for name in names if name.rpartition(".")[0] not in names))


def _tag(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
