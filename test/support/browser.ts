import { chromium } from 'playwright-core';
import { findProgram } from './postgres.js';
import { afterSuite, afterwards, needs } from './suite.js';
import { API_TOKEN } from './world.js';

const executablePath = findProgram('chromium') ?? findProgram('google-chrome');
export const hasChromium = Boolean(executablePath);
export const inChromium = needs('Chromium', executablePath);

let browser = null;

/** The tests of a suite share one browser. Each page has its own cookies and storage. */
export async function openPage(options) {
  if (!browser?.isConnected()) {
    browser = await chromium.launch({ executablePath, args: ['--disable-quic'] });
    afterSuite(browser.close.bind(browser));
  }
  const page = await browser.newPage(options);
  afterwards(() => page.close());
  page.complaints = [];
  page.on('console', (message) => /Content Security/i.test(message.text()) && page.complaints.push(message.text()));
  page.on('dialog', (dialog) => page.complaints.push(dialog.message()));
  page.on(
    'request',
    (request) =>
      !['127.0.0.1', 'localhost'].includes(new URL(request.url()).hostname) && page.complaints.push(request.url()),
  );
  return page;
}

/** Goes to an address of the dashboard, by way of its sign-in. */
export async function signedInAt(url, options) {
  const page = await openPage(options);
  await page.goto(url);
  await page.fill('#token', API_TOKEN);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.locator('nav').first().waitFor();
  return Object.assign(page, { text: () => page.locator('main').innerText() });
}
