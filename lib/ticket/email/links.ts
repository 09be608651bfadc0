// Mail filters replace each link with one of their own, which holds the real address.

/** Microsoft's and Google's, which have it in the query. */
const IN_QUERY =
  /https:\/\/(?:[\w.-]{1,40}\.safelinks\.protection\.(?:outlook\.com|office365\.us)\/[\w/-]{0,20}|www\.google\.com\/url)\?([^\s<>"|)\]]{1,4000})/gi;
const PROOFPOINT = /https:\/\/urldefense\.(?:com|us)\/v3\/__(\S{1,2000}?)__;[^\s$]{0,500}\$?/gi;

export function withRealLinks(text: string): string {
  return text.replace(PROOFPOINT, '$1').replace(IN_QUERY, (link, query: string) => {
    const values = new URLSearchParams(query);
    const target = values.get('url') ?? values.get('q') ?? '';
    return /^https?:\/\/[!-~]+$/.test(target) ? target : link;
  });
}
