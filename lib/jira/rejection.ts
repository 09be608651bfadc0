// Explains why Jira, or a proxy in front of it, rejected our login. The causes look alike, but each has its own fix.

export const SCOPES = ['read:jira-user', 'read:jira-work', 'write:jira-work'];

const SIGN_IN = /log[ _-]?[io]n|sign[ _-]?[io]n|\bsso\b|saml|oauth|authorize|type="?password/i;
const ALLOWLIST = /(allow|white)[ -]?list|IP address/i;

export interface Reply {
  status: number;
  headers: Headers;
  /** The body, unless it was the JSON that was asked for. */
  text: string;
}

/**
 * Returns the cause and its fix, if the reply rejects the login and not just this request. `aboutSite`: no ticket's
 * permissions can explain a 403. `tokenAdvice` says how to fix the token.
 */
export function rejectionOf(
  { status, headers, text }: Reply,
  aboutSite: boolean,
  tokenAdvice: string,
): string | undefined {
  // Cloud treats a request with an invalid token as anonymous, and only this header says so.
  const reason = headers.get('x-seraph-loginreason') ?? '';
  if (reason.includes('AUTHENTICATION_DENIED')) {
    return 'Jira rejected the login: the account is locked behind a CAPTCHA. Have an admin reset its failed logins.';
  }
  if ((status === 401 || status === 403) && /scope does not match|insufficient.scope/i.test(text)) {
    return `Jira rejected the login: the token lacks a scope. Make one with ${SCOPES.join(', ')}.`;
  }
  if ((status === 401 || status === 403) && ALLOWLIST.test(text)) {
    return "Jira refuses this machine's IP address. Have an admin add it to the site's IP allowlist.";
  }
  if (status === 401 || reason.includes('AUTHENTICATED_FAILED')) return `Jira rejected the login. ${tokenAdvice}`;
  if (status < 400 && SIGN_IN.test(`${headers.get('location')} ${text}`)) {
    return (
      'Jira answered with a sign-in page. Check JIRA_BASE_URL; if single sign-on or a proxy stands in front of Jira, ' +
      'have it let the token through to /rest/.'
    );
  }
  if (status === 403 && aboutSite) {
    return "Jira refuses access (403). Check that the account may use Jira, and the site's IP allowlist or firewall.";
  }
  return undefined;
}
