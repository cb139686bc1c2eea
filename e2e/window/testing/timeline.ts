import { see } from './app';

/** The Timeline's parts, by their accessible names. */
export function timelineOf({ page }) {
  const list = page.getByRole('listbox', { name: 'Actions, newest first' });
  const search = page.getByRole('searchbox');
  const step = page.getByRole('article', { name: 'Step' });
  const row = (name) => list.getByRole('option', { name });
  return {
    list,
    search,
    step,
    row,
    tasks: page.getByRole('listbox', { name: 'Tasks, newest first' }).getByRole('option'),
    showAll: () => page.getByRole('button', { name: 'Show all actions' }).click(),
    rows: list.getByRole('option'),
    title: step.getByRole('heading', { level: 3 }),
    filter: (name, value) => page.getByRole('combobox', { name, exact: true }).selectOption(value),

    async pick(name) {
      await row(name).click();
      await see(step.getByRole('heading', { level: 3 })).toContainText(name);
    },
  };
}
