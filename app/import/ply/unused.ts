import type { Report } from '../report';
import { quoteSome } from '../wording';
import type { Element, Header } from './header';

/** Nearly every coloured scan has an alpha, and none means it as opacity. */
const NOT_WORTH_REPORTING = ['alpha', 'diffuse_alpha', 'a'];

/** `read` has the elements that are read, each with the names of its properties that are not. */
export function reportUnused(header: Header, read: Map<Element, string[]>, report: Report): void {
  for (const [element, unused] of read) {
    const names = unused.filter((name) => !NOT_WORTH_REPORTING.includes(name));
    if (names.length > 0)
      report.add('ignored', report.file, `${element.name} properties that are not used: ${quoteSome(names)}`);
  }
  const others = header.elements.filter((element) => element.count > 0 && !read.has(element));
  if (others.length > 0)
    report.add('ignored', report.file, `elements that are not used: ${quoteSome(others.map(({ name }) => name))}`);
}
