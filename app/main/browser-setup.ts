import { app, protocol, session, type WebContents } from 'electron';
import { PAGE_ORIGIN, PAGE_SCHEME, pageServer } from './page-server';
import { createRunDirectory, removeRunDirectory } from './run-directory';

export const SANDBOXED = { sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false } as const;

function confine(contents: WebContents): void {
  contents.on('will-frame-navigate', (event) => event.preventDefault());
  contents.on('will-attach-webview', (event) => event.preventDefault());
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
}

/**
 * Makes Chromium serve one page and reach nothing else. It must be called before the app is ready, and resolves
 * with the run's directory once a window can open.
 */
export async function setUpBrowser(pageDirectory: string): Promise<string> {
  const runDirectory = createRunDirectory();
  app.setPath('sessionData', runDirectory);
  app.on('quit', () => removeRunDirectory(runDirectory));

  // Chromium's own requests pass no filter of ours, so no name resolves and no proxy is asked.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.commandLine.appendSwitch('no-proxy-server');
  // With a language, the spell checker downloads its dictionary even while it is off.
  app.on('session-created', (created) => created.setSpellCheckerLanguages([]));
  app.on('web-contents-created', (_, contents) => confine(contents));
  protocol.registerSchemesAsPrivileged([{ scheme: PAGE_SCHEME, privileges: { standard: true, secure: true } }]);

  await app.whenReady();
  const { defaultSession } = session;
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  defaultSession.on('will-download', (event) => event.preventDefault());
  defaultSession.webRequest.onBeforeRequest(({ url }, respond) =>
    respond({ cancel: !url.startsWith(`${PAGE_ORIGIN}/`) }),
  );
  protocol.handle(PAGE_SCHEME, await pageServer(pageDirectory));
  return runDirectory;
}
