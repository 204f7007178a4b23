// A calculator's fields as the flat parameters of a template.

/** @typedef {import("../../www/api/types.ts").Field} Field */

/**
 * @typedef {object} Parameter
 * @property {string} path Such as `party.0.max_hp`.
 * @property {string} name As a tag spells it, such as `party-0-max-hp`.
 * @property {string} label With whose it is, such as "Party 1 maximum HP".
 * @property {Field} field
 * @property {number} entry Its place in a list, or 0.
 */

/** How many entries of a list are offered, and how many fields of each after the first. */
const [ENTRIES, FIELDS_REPEATED] = [8, 2];

/** @param {string} path */
export const hyphenated = (path) => path.replace(/[._]/g, "-");

/** @param {string} label */
const midSentence = (label) => label.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase());

/**
 * @param {Field[]} fields
 * @param {{ path: string, label: string, entry: number }} [owner]
 * @returns {Parameter[]}
 */
export function parametersOf(fields, owner) {
  return fields.flatMap((field) => {
    const path = owner ? `${owner.path}.${field.key}` : field.key;
    const label = owner ? `${owner.label} ${midSentence(field.label)}` : field.label;
    const entry = owner?.entry ?? 0;
    if (field.type === "group") return parametersOf(field.fields, { path, label, entry });
    if (field.type !== "list" || field.item.type !== "group") {
      return [{ path, name: hyphenated(path), label, field, entry }];
    }
    // Lists inside a group have hundreds of parameters between them, which would swamp a form.
    if (owner) return [];
    const members = field.item.fields;
    return Array.from({ length: Math.min(field.max, ENTRIES) }, (_, index) =>
      parametersOf(index === 0 ? members : members.slice(0, FIELDS_REPEATED), {
        path: `${path}.${index}`,
        label: `${label} ${index + 1}`,
        entry: entry + index,
      }),
    ).flat();
  });
}
