/** How long the simulated phone's programs take, in milliseconds. docs/performance.md gives their sources. */
export const LATENCIES = { uiautomator: 2000, screencap: 500, input: 150, dumpsys: 30, helper: 250 };
