// npm run sanitize [-- address|thread [ARGS]]: builds and runs the native tests on the CPU under each sanitizer, or
// under one with arguments for doctest. The first finding ends the run.
import { announce, capture, run, SetupError } from '../setup/commands';
import { BUILD_PACKAGES, installPackages, NATIVE_TEST_PACKAGES } from '../setup/debian';

const OPTIONS: Record<string, NodeJS.ProcessEnv> = {
  address: {
    // Up to GCC 13, the hook on thread-local blocks takes some of their bounds from the wrong place, and the leak check
    // then crashes (google/sanitizers#1322). Without the hook it knows fewer roots, so no leak is hidden.
    ASAN_OPTIONS:
      'detect_leaks=1:detect_stack_use_after_return=1:check_initialization_order=1:intercept_tls_get_addr=0',
    UBSAN_OPTIONS: 'print_stacktrace=1',
  },
  thread: { TSAN_OPTIONS: 'halt_on_error=1' },
};

function testUnder(sanitizer: string, args: string[]): void {
  const folder = `build/sanitize-${sanitizer}`;
  announce(`Building the native tests with the ${sanitizer} sanitizer`);
  capture('cmake', [
    ...['-S', 'native', '-B', folder, '-G', 'Ninja'],
    ...['-DTESSERA_CUDA=OFF', '-DTESSERA_TESTS=ON', `-DTESSERA_SANITIZER=${sanitizer}`],
  ]);
  run('cmake', ['--build', folder, '--target', 'tessera-tests']);
  announce('Running them');
  run(`${folder}/tessera-tests`, args, { env: { ...process.env, ...OPTIONS[sanitizer] } });
}

export default function sanitize([only, ...args]: string[]): void {
  const names = Object.keys(OPTIONS);
  if (only && !names.includes(only)) throw new SetupError(`Usage: npm run sanitize [-- ${names.join('|')} [ARGS]]`);
  installPackages([...BUILD_PACKAGES, ...NATIVE_TEST_PACKAGES]);
  for (const name of only ? [only] : names) testUnder(name, args);
}
