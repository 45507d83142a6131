/* Wine 8 copies each OpenGL frame of a child window to no window at all, so the game looks empty.
   Loaded before Xlib, this sends those frames to the window that was last put on screen. */
#include <dlfcn.h>

typedef unsigned long Window;
static Window newest;

static void *from_xlib(const char *name) { return dlsym(dlopen("libX11.so.6", RTLD_NOW), name); }

int XMapWindow(void *display, Window window) {
    int (*map)(void *, Window) = from_xlib("XMapWindow");
    newest = window;
    return map(display, window);
}

int XCopyArea(void *display, Window source, Window target, void *pen,
              int x, int y, unsigned width, unsigned height, int to_x, int to_y) {
    static void *own_pen;
    void *(*make_pen)(void *, Window, unsigned long, void *) = from_xlib("XCreateGC");
    int (*flush)(void *) = from_xlib("XFlush");
    __typeof__(XCopyArea) *copy = from_xlib("XCopyArea");
    if (target == 0) {
        own_pen = own_pen ? own_pen : make_pen(display, newest, 0, 0);
        target = newest;
        pen = own_pen;
    }
    copy(display, source, target, pen, x, y, width, height, to_x, to_y);
    return flush(display);
}
