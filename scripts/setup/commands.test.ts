import { expect, test } from 'vitest';
import { capture } from './commands';

test('a command that fails is reported with what it printed', () => {
  const script = 'console.log("no route to the channel"); process.exitCode = 3';
  expect(() => capture(process.execPath, ['-e', script])).toThrow(/^no route to the channel\n.*exit code 3\.$/);
});
