import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, onTestFinished } from 'vitest';

export function findProgram(name) {
  const path = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  if (!path && process.env.CI) throw new Error(`${name} is not on the PATH, and CI may not skip its tests`);
  return path;
}

export const CHROMIUM = process.env.CHROMIUM_PATH ?? findProgram('chromium');

/** Returns a function that opens a page in one shared browser, and collects the page's errors. */
export function browserPages({ closesAfterTest = true } = {}) {
  let launching = null;
  afterAll(async () => (await launching)?.close());
  return async (url, options) => {
    launching ??= chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });
    const page = await (await launching).newPage(options);
    if (closesAfterTest) onTestFinished(() => page.close());
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.goto(url);
    return { page, errors };
  };
}
