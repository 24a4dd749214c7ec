// Installs the Debian packages of the tests and the linters at once, and builds the tracer with its tests.
// After it, `npm test` and `npm run lint` can run side by side.
import { buildNative } from '../setup/builds';
import * as debian from '../setup/debian';

export default function prepare(): void {
  debian.installPackages([
    ...debian.BUILD_PACKAGES,
    ...debian.NATIVE_TEST_PACKAGES,
    ...debian.WINDOW_PACKAGES,
    ...debian.VIRTUAL_DISPLAY_PACKAGES,
    ...['clang-format', 'clang-tidy'],
  ]);
  buildNative({ tests: true });
}
