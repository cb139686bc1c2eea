/** The most used of Datafaker's methods, as an expression for QuickJS. Its words are made of random syllables. */
export const FAKER = `(() => {
  const between = (least, limit) => least + Math.floor(Math.random() * (limit - least));
  const many = (count, make) => Array.from({ length: count }, make);
  const pick = (signs) => signs[between(0, signs.length)];
  const word = () => many(between(2, 5), () => pick('bdklmnprstv') + pick('aeiou')).join('');
  const name = () => word().replace(/./, (first) => first.toUpperCase());
  const fullName = () => name() + ' ' + name();
  const username = () => word() + '.' + word();
  const digits = (count) => many(count, () => between(0, 10)).join('');
  const emailAddress = () => username() + '@example.com';
  const only = (owner, methods) =>
    new Proxy(methods, {
      get(_, key) {
        if (typeof key === 'symbol' || key in methods) return methods[key];
        throw new Error(owner + '.' + key + ' is not supported. There are: ' + Object.keys(methods).join(', '));
      },
    });
  const kinds = {
    name: { firstName: name, lastName: name, fullName, name: fullName, username },
    internet: { emailAddress, safeEmailAddress: emailAddress, username },
    number: { digits, digit: () => digits(1), randomDigit: () => between(0, 10), numberBetween: between },
    lorem: { word, sentence: (count = 4) => [name(), ...many(count - 1, word)].join(' ') + '.' },
  };
  const makers = Object.entries(kinds).map(([kind, methods]) => [kind, () => only('faker.' + kind + '()', methods)]);
  return only('faker', { ...Object.fromEntries(makers), numerify: (text) => text.replace(/#/g, () => digits(1)) });
})()`;
