// A place that articles come from: Confluence spaces, or a folder.
import { Failure } from '../../support/errors.js';

export const MAX_ARTICLES = 5000;

export const tooMany = (): Failure => new Failure(`it has more than ${MAX_ARTICLES} articles`);

interface Listed {
  url: string;
  /** Changes whenever the article does. */
  version: string;
}

export interface Shelf {
  /** Yields every article, as cheaply as it can. */
  list(): AsyncIterable<Listed>;
  /** Yields every article with its title and text, which are not masked. */
  read(): AsyncIterable<Listed & { title: string; text: string }>;
}
