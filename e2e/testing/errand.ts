export const ERRAND_PLAN = {
  goal: 'Answer Mum, buy the coral mug, and sign in to my account',
  apps: ['Messages', 'Shop', 'Account'],
  actions: 40,
  minutes: 10,
};

const ADDRESS = { 'Full name': 'Demo customer', Street: '1 Example Street', City: 'Exampleton', Postcode: 'EX1 2MP' };

/** A reply, a purchase and a sign-in on the demo phone, a call at a time. `step` makes a call and gives its reply's text. */
export async function doErrand(step) {
  const tap = (text) => step('tap', { text });
  const fill = async (fields) => {
    const form = await step('snapshot', {});
    for (const [name, text] of Object.entries(fields)) {
      await step('type', { ref: new RegExp(`\\[(e\\d+)\\] field "${name}"`).exec(form)[1], text });
    }
  };
  await step('launch_app', { app: 'Messages' });
  await tap('Mum');
  await fill({ Message: 'Yes, see you on Sunday' });
  await tap('Send');

  await step('launch_app', { app: 'Shop' });
  for (const text of ['Coral mug', 'Add to cart', 'Navigate up', 'Cart', 'Choose delivery']) await tap(text);
  await fill(ADDRESS);
  await tap('Next');
  await tap('Pay');

  await step('launch_app', { app: 'Account' });
  await fill({ Email: 'me@example.com', Password: 'correct horse' });
  await tap('Sign in');
}
