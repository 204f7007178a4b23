import { defineConfig } from "@playwright/test";
import { findChromium, QUIET_CHROMIUM } from "./scripts/lib/browsers.mjs";

export default defineConfig({
  testDir: "tests",
  testMatch: "**/*.spec.mjs",
  forbidOnly: true,
  workers: 1,
  // A test that passes only the second time is still listed, as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: { executablePath: findChromium(), args: QUIET_CHROMIUM } },
});
