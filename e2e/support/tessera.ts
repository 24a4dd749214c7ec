// Drives the built app as a user would.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, expect } from '@playwright/test';
import electronPath from 'electron';
import { Picture } from './picture';

export const ROOT = join(import.meta.dirname, '../..');

/** For tests that are not about sampling: the image ends soon and at an exact count, with nothing to wait for after. */
const QUICK_SETTINGS = { sampleLimit: 4, noiseTarget: 0, denoise: false };

/** Makes the app write under `folder` alone. Starts that share it are one instance. */
export function environmentIn(folder) {
  const homes = {
    XDG_CONFIG_HOME: 'config',
    XDG_CACHE_HOME: 'cache',
    XDG_RUNTIME_DIR: 'run',
    TESSERA_CACHE_DIR: 'scenes',
  };
  const env = { ...process.env, TESSERA_FAULTS: '1' };
  for (const [variable, name] of Object.entries(homes)) {
    env[variable] = join(folder, name);
    mkdirSync(env[variable], { recursive: true });
  }
  return env;
}

export class Tessera {
  /** Everything that the app writes goes under `folder`. */
  static async launch(folder, { args = [], size = [720, 440], settings = QUICK_SETTINGS } = {}) {
    const app = await _electron.launch({
      executablePath: electronPath,
      // The image must show with no WebGL.
      args: ['--disable-gpu', ROOT, ...args],
      cwd: folder,
      env: environmentIn(folder),
      chromiumSandbox: process.getuid() !== 0,
    });
    const tessera = new Tessera(app, await app.firstWindow());
    await tessera.answerQuestionsWith('Don’t Save');
    await tessera.resize(size);
    await tessera.canvas.waitFor({ state: 'attached' });
    if (settings) await tessera.page.evaluate((change) => window.tessera.changeSettings(change), settings);
    return tessera;
  }

  constructor(app, page) {
    this.app = app;
    this.page = page;
    this.canvas = page.getByRole('img', { name: 'Path-traced image' });
    this.activity = page.getByTestId('activity');
    this.notices = page.getByTestId('notice');
    this.loading = page.getByRole('region', { name: 'Loading' });
    this.title = page.getByRole('heading', { level: 1 });
    this.models = page.getByRole('region', { name: 'Models' });
    this.report = page.getByRole('region', { name: 'Import report' });
    this.errors = [];
    page.on('pageerror', (error) => this.errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  async resize([width, height]) {
    await this.app.evaluate(
      ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size),
      [width, height],
    );
    await this.page.waitForFunction((expected) => Math.abs(innerWidth - expected) < 2, width);
  }

  isOnCuda() {
    return this.page.getByTestId('status-device').getByText('CUDA', { exact: true }).isVisible();
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  field(name) {
    return this.page.getByRole('textbox', { name, exact: true });
  }

  /** Goes to the tab that has it, if the present one has not. */
  async reveal(locator) {
    const tabs = this.page.getByRole('tablist', { name: 'Panels' }).getByRole('tab');
    await tabs.first().waitFor();
    for (const tab of (await tabs.all()).reverse()) {
      if ((await locator.count()) > 0) break;
      await tab.click();
    }
    return locator;
  }

  tab(name) {
    return this.page.getByRole('tablist', { name: 'Panels' }).getByRole('tab', { name }).click();
  }

  async type(name, value) {
    const field = await this.reveal(this.field(name));
    await field.fill(String(value));
    await field.press('Enter');
  }

  /** Shows and unfolds a panel, and gives it. */
  async panel(name) {
    const panel = await this.reveal(this.page.getByRole('region', { name, exact: true }));
    const folded = panel.getByRole('heading').getByRole('button', { expanded: false });
    if ((await folded.count()) > 0) await folded.click();
    return panel;
  }

  /** In the window's pixels, for a place given as shares of the viewport. */
  async pointAt(x, y) {
    const box = await this.canvas.boundingBox();
    return [box.x + x * box.width, box.y + y * box.height];
  }

  async clickAt(x, y, options) {
    await this.page.mouse.click(...(await this.pointAt(x, y)), options);
  }

  async dragBetween(from, to, options) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down(options);
    await this.page.mouse.move(...to, { steps: 5 });
    await this.page.mouse.up(options);
  }

  object(name) {
    return this.page.getByRole('treeitem', { name, exact: true });
  }

  /** Every question of a message box gets this button, and its text is noted. */
  answerQuestionsWith(label) {
    return this.app.evaluate(({ dialog }, label) => {
      globalThis.questions = [];
      dialog.showMessageBox = async (_, { message, buttons }) => {
        globalThis.questions.push(message);
        return { response: Math.max(buttons.indexOf(label), 0) };
      };
    }, label);
  }

  questions() {
    return this.app.evaluate(() => globalThis.questions);
  }

  choose(name) {
    return this.page.getByRole('radio', { name, exact: true }).click();
  }

  flip(name) {
    return this.page.getByRole('switch', { name }).click();
  }

  chooseMenuItem(id) {
    return this.app.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), id);
  }

  /** Native dialogs cannot be driven, so the next ones answer with this path. */
  answerDialogsWith(path) {
    return this.app.evaluate(({ dialog }, path) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: path });
    }, path);
  }

  /** Sends trusted drag events that carry real files. */
  async drag(files, types, at = { x: 150, y: 200 }) {
    this.devtools ??= await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of types) await this.devtools.send('Input.dispatchDragEvent', { type, ...at, data });
  }

  async drop(...files) {
    await this.canvas.waitFor();
    await this.drag(files, ['dragEnter', 'dragOver', 'drop']);
  }

  async dropToAdd(...files) {
    await this.drag(files, ['dragEnter', 'dragOver']);
    const { x, y } = await this.page.getByRole('heading', { name: 'Add to scene' }).boundingBox();
    await this.drag(files, ['dragOver', 'dragOver', 'drop'], { x, y });
  }

  /** The header of the frame on screen. */
  async frame() {
    return JSON.parse(await this.canvas.getAttribute('data-frame'));
  }

  /** Waits for a full-resolution frame that passes `test`, and returns its header. */
  async fullFrame(test = () => true) {
    let frame;
    const arrived = async () => {
      frame = await this.frame();
      const width = await this.canvas.evaluate((canvas) => canvas.clientWidth * devicePixelRatio);
      return frame?.divisor === 1 && Math.abs(frame.width - width) < 2 && test(frame);
    };
    await expect.poll(arrived, { intervals: [100] }).toBe(true);
    return frame;
  }

  /** Sets the sample limit, and waits for the finished image of a generation later than `after`'s. */
  async converge({ samples = 4, after = { generation: -1 } } = {}) {
    await this.page.evaluate((sampleLimit) => window.tessera.changeSettings({ sampleLimit }), samples);
    const frame = await this.fullFrame((frame) => frame.generation > after.generation && frame.samples >= samples);
    await expect(this.activity).toHaveText('Done');
    return frame;
  }

  /** What the compositor shows in the viewport. */
  async picture() {
    return new Picture(await this.page.screenshot({ clip: await this.canvas.boundingBox() }));
  }

  /** For `expect`'s matchers: what `read` finds in the picture, until that passes. */
  expectPicture(read) {
    return expect.poll(async () => read(await this.picture()), { intervals: [100] });
  }

  /** The traced pixels alone, without what the page draws over them. */
  async traced() {
    const url = await this.canvas.evaluate((canvas) => canvas.toDataURL());
    return new Picture(Buffer.from(url.split(',')[1], 'base64'));
  }

  expectTraced(read) {
    return expect.poll(async () => read(await this.traced()), { intervals: [50] });
  }

  /** Drops files on the middle of a part of the window. */
  async dropOn(locator, ...files) {
    const { x, y, width, height } = await locator.boundingBox();
    await this.drag(files, ['dragEnter', 'dragOver', 'drop'], { x: x + width / 2, y: y + height / 2 });
  }

  async expectHueAt(x, y, hue) {
    await this.expectPicture((picture) => picture.hueAt(x, y)).toBe(hue);
  }

  /** Chooses a menu item that writes a file, and gives that file's bytes. */
  async written(id, path) {
    rmSync(path, { force: true });
    await this.answerDialogsWith(path);
    await this.chooseMenuItem(id);
    await expect.poll(() => existsSync(path), { intervals: [50] }).toBe(true);
    return readFileSync(path);
  }

  /** Saves the image at `path`, and gives a hash of that. */
  async filmHash(path) {
    return createHash('sha256')
      .update(await this.written('save-image', path))
      .digest('hex');
  }

  /** The process metrics of the app's `tracer` or `importer`, if it runs. */
  child(role) {
    return this.app.evaluate(
      ({ app }, name) => app.getAppMetrics().find((child) => child.name === name),
      `Tessera ${role}`,
    );
  }

  /** Keeps what the next importer says after its preview from main, until the function that this gives is called. */
  async holdAfterNextPreview() {
    await this.app.evaluate(({ utilityProcess }) => {
      const { fork } = utilityProcess;
      utilityProcess.fork = (...args) => {
        utilityProcess.fork = fork;
        const child = fork(...args);
        const emit = child.emit.bind(child);
        let held = null;
        child.emit = (name, reply, ...rest) => {
          if (held && reply?.type === 'result') return held.push(reply);
          if (reply?.type === 'preview') held = [];
          return emit(name, reply, ...rest);
        };
        globalThis.releaseImporter = () => {
          child.emit = emit;
          for (const reply of held) emit('message', reply);
        };
        return child;
      };
    });
    return () => this.app.evaluate(() => globalThis.releaseImporter());
  }

  /** Stops the next importer as it starts, which holds a load open for as long as a test needs. */
  freezeNextImporter() {
    return this.app.evaluate(({ utilityProcess }) => {
      const { fork } = utilityProcess;
      utilityProcess.fork = (...args) => {
        utilityProcess.fork = fork;
        const child = fork(...args);
        return child.once('spawn', () => process.kill(child.pid, 'SIGSTOP'));
      };
    });
  }
}
