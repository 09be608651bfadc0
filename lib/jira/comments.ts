import { type Document, fit } from '../note/document.js';
import { oneLine } from '../support/text.js';
import { richText } from '../ticket/rich-text.js';
import type { Comment } from '../ticket/ticket.js';
import type { Deployment } from './deployment.js';
import { garbled, JiraRefused, unlessMissing } from './errors.js';
import { commentPageSchema, commentSchema } from './shapes.js';
import type { Send } from './transport.js';

/** Jira's limit is 32,767 characters. Counting bytes of JSON is on the safe side of any way to count them. */
const MAX_BYTES = 32_000;

export interface Draft {
  document: Document;
  properties: { key: string; value: object }[];
  /** Sends no edit to a comment that says the same. */
  onlyIfChanged?: boolean;
}

function read(answer: unknown): Comment {
  const comment = commentSchema.safeParse(answer);
  if (!comment.success) throw garbled('the comment');
  return comment.data;
}

/** Jira's comment API, without our safety rules. Those are in lib/comments, the only caller of the write methods. */
export class JiraComments {
  constructor(
    private readonly send: Send,
    private readonly deployment: () => Promise<Deployment>,
  ) {}

  /** Lists the comments from index `first` on. Pages overlap, so that a deletion meanwhile cannot cause a skip. */
  async list(issueIdOrKey: string, first = 0): Promise<Comment[]> {
    const all = new Map<string, Comment>();
    for (let startAt = first; ; ) {
      const params = { path: { issueIdOrKey }, query: { startAt, maxResults: 100, expand: 'properties' } };
      const answer = await this.send((api, init) => api.GET('/issue/{issueIdOrKey}/comment', { ...init, params }));
      const page = commentPageSchema.safeParse(answer).data;
      if (!page) throw garbled('the comments');
      const { comments, total } = page;
      if (startAt > first && startAt - first < all.size && !all.has(comments[0]?.id ?? ''))
        throw garbled('comments that keep changing');
      for (const comment of comments) all.set(comment.id, comment);
      if (startAt + comments.length >= total) return [...all.values()];
      if (comments.length === 0) throw garbled('only some of the comments');
      startAt += Math.max(1, comments.length - 1);
    }
  }

  /** Returns undefined if the comment is gone. */
  async get(issueIdOrKey: string, id: string): Promise<Comment | undefined> {
    const params = { path: { issueIdOrKey, id } };
    const request = this.send((api, init) => api.GET('/issue/{issueIdOrKey}/comment/{id}', { ...init, params }));
    return unlessMissing(request.then(read));
  }

  /** Returns a property's value: from the comment if Jira included it, which is undocumented, else by a request. */
  async property(comment: Comment, propertyKey: string): Promise<unknown> {
    const included = comment.properties.find((property) => property.key === propertyKey);
    if (included) return included.value;
    const params = { path: { commentId: comment.id, propertyKey } };
    const request = this.send((api, init) =>
      api.GET('/comment/{commentId}/properties/{propertyKey}', { ...init, params }),
    );
    return unlessMissing(
      request.then((property) => {
        if (property?.value === undefined) throw garbled('a property');
        return property.value;
      }),
    );
  }

  /** Sends one POST at most, straight after `beforeSending`. */
  async create(issueIdOrKey: string, draft: Draft, beforeSending: () => Promise<void>): Promise<Comment> {
    const body = await this.body(draft);
    const params = { path: { issueIdOrKey }, query: { expand: 'properties' } };
    return read(
      await this.send((api, init) => api.POST('/issue/{issueIdOrKey}/comment', { ...init, params, body }), {
        beforeSending,
      }),
    );
  }

  /** Returns undefined if the comment is gone. `beforeSending` runs right before each PUT, and may throw to stop it. */
  async update(
    issueIdOrKey: string,
    id: string,
    draft: Draft,
    beforeSending?: () => Promise<void>,
  ): Promise<Comment | undefined> {
    const body = await this.body(draft);
    const put = async (notifyUsers?: false): Promise<Comment> => {
      const params = { path: { issueIdOrKey, id }, query: { expand: 'properties', notifyUsers } };
      return read(
        await this.send((api, init) => api.PUT('/issue/{issueIdOrKey}/comment/{id}', { ...init, params, body }), {
          beforeSending,
        }),
      );
    };
    const quietly = (await this.deployment()).name === 'Cloud';
    try {
      return await put(quietly ? false : undefined);
    } catch (error) {
      if (!(error instanceof JiraRefused)) throw error;
      // Data Center answers 400 for a missing comment as for a missing permission.
      if (!(await this.get(issueIdOrKey, id))) return undefined;
      // Editing without a notification may need an admin's rights.
      if (quietly) return put();
      throw error;
    }
  }

  /** Whether the comment matches the draft. It compares plain text, since Jira may store the markup in its own way. */
  async hasSameText(comment: Comment, draft: Draft): Promise<boolean> {
    return oneLine(richText(comment.body)) === oneLine(richText((await this.body(draft)).body));
  }

  async delete(issueIdOrKey: string, id: string): Promise<void> {
    await this.deployment();
    const params = { path: { issueIdOrKey, id } };
    await this.send((api, init) => api.DELETE('/issue/{issueIdOrKey}/comment/{id}', { ...init, params }));
  }

  private async body({ document, properties }: Draft): Promise<{ body: unknown; properties: Draft['properties'] }> {
    const { commentBody } = await this.deployment();
    const fitted = fit(document, (candidate) => Buffer.byteLength(JSON.stringify(commentBody(candidate))) <= MAX_BYTES);
    return { body: commentBody(fitted), properties };
  }
}
