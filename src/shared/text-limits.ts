// Apart from the schemas that use them, so that the companion page loads without zod.
export const LONGEST_MESSAGE = 1000;
export const LONGEST_TYPED = 10_000;
