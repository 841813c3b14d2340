import { type Browser, chromium } from 'playwright-core';
import { pathOf } from '../support/servers-process.ts';

export const launchBrowser = (): Promise<Browser> =>
  chromium.launch({
    executablePath: pathOf('chromium'),
    args: ['--disable-background-networking', '--disable-component-update', '--disable-quic'],
  });
