import { describe, expect, it } from 'vitest';
import { workspace } from '../../testing/workspace';

describe('bench cycles', () => {
  it('refuses a case that the list lacks', () => {
    const { run, write } = workspace();
    write('cases.json', '[]');
    const { status, stderr } = run('bench cycles cases.json glass --script cycles.py');
    expect([status, stderr]).toEqual([1, expect.stringContaining('no case "glass"')]);
  });
});
