/* Stands in for XInput: one pad, whose XINPUT_STATE is the 16 bytes of the file $PAD_STATE. */
#include <windows.h>

__declspec(dllexport) DWORD XInputGetState(DWORD pad, void *state) {
    char path[MAX_PATH];
    DWORD length = 0;
    if (pad == 0 && GetEnvironmentVariableA("PAD_STATE", path, sizeof path)) {
        DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE;
        HANDLE file = CreateFileA(path, GENERIC_READ, shared, NULL, OPEN_EXISTING, 0, NULL);
        ReadFile(file, state, 16, &length, NULL);
        CloseHandle(file);
    }
    return length ? ERROR_SUCCESS : ERROR_DEVICE_NOT_CONNECTED;
}

__declspec(dllexport) DWORD XInputSetState(void) { return ERROR_SUCCESS; }

__declspec(dllexport) DWORD XInputGetCapabilities(void) { return ERROR_DEVICE_NOT_CONNECTED; }
