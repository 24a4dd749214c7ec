/** The traversal benchmark's kernels, by their names in its JSON. */
const LABELS: Partial<Record<string, string>> = {
  stackless: 'Stackless',
  stacklessTwoLevels: 'Stackless, two levels',
  stacklessCompact: 'Stackless, compact',
  binaryStackless: 'Binary, stackless',
  binaryLocalStack: 'Binary, local stack',
  binarySharedStack: 'Binary, shared stack',
  wide4LocalStack: '4-wide, local stack',
  wide4SharedStack: '4-wide, shared stack',
  wide8LocalStack: '8-wide, local stack',
  wide8SharedStack: '8-wide, shared stack',
  embree: 'Embree',
};

export const kernelLabel = (name: string): string => LABELS[name] ?? name;
