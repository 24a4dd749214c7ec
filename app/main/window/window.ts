import { BrowserWindow, nativeTheme, screen } from 'electron';
import { SANDBOXED } from '../browser-setup';
import { LOCATIONS } from '../locations';

export function createWindow(): BrowserWindow {
  nativeTheme.themeSource = 'dark';
  const { workAreaSize } = screen.getPrimaryDisplay();
  const window = new BrowserWindow({
    width: Math.min(1480, workAreaSize.width),
    height: Math.min(940, workAreaSize.height),
    minWidth: 640,
    minHeight: 400,
    backgroundColor: '#18191c',
    icon: LOCATIONS.icon,
    webPreferences: { ...SANDBOXED, preload: LOCATIONS.preload },
  });
  // Main names the window after the scene.
  window.on('page-title-updated', (event) => event.preventDefault());
  return window;
}
