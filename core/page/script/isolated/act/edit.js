// Gets a field ready to be typed in, and reads back what it then holds.
import { typedFields } from '../read/changes.js';
import { isRendered, lineage, shadowOf } from '../read/dom.js';
import { Failure } from '../read/failure.js';
import { isEditingHost } from '../read/roles.js';
import { fieldText, isField, isReadOnly, PICKER_TYPES } from '../read/states.js';
import { subjectOf } from '../read/targets.js';
import { clip, quoted } from '../read/text.js';
import { nextEvent } from '../watch/clock.js';
import { isSecret } from '../watch/secrets.js';
import { keyListeners, say } from '../watch/wire.js';
import { awaitInput, dropExpectation, expectInput } from './guard.js';
import { focusOn, hasFocus } from './keyboard.js';
import { whenReady } from './ready.js';
import { beginAction, settle } from './settle.js';

const SELECTION_MS = 50;

const PICKER_FORMS = new Map(Object.entries({
  date: '2030-12-31', time: '23:59', 'datetime-local': '2030-12-31T23:59', month: '2030-12', week: '2030-W52',
  color: '#ff8800', range: '50',
}));

/** @type {{field: Element, before: string, kept: string}} The field being typed in, and what it held. */
let editing;

/**
 * Finds the field that an element is, labels, or wraps.
 * @param {Element} element
 */
function fieldOf(element) {
  const inner = () => [...(shadowOf(element) ?? element).querySelectorAll('input,textarea,[contenteditable]')];
  const own = element instanceof HTMLLabelElement ? element.control : lineage(element).find(isEditingHost);
  const [field, another] = (isField(element) ? [element] : own ? [own] : inner().filter(isRendered)).filter(isField);

  if (!field || another) {
    const advice = element.localName === 'select' ? 'use select_option' : 'name a text field';
    throw new Failure('not_editable', element, `takes no text; ${advice}`);
  }
  if (isReadOnly(field)) throw new Failure('not_editable', field, 'is read-only');
  return field;
}

/** @param {{call: number, target: import('../read/targets.js').Target, append?: boolean}} args */
export async function focusField({ call, target, append }) {
  const { element: field } = await whenReady(target, { enabled: true, pick: fieldOf });
  const input = /** @type {HTMLInputElement} */ (field);
  const picker = PICKER_TYPES.includes(input.type);

  beginAction(call);
  say('input');
  focusOn(field);

  const before = fieldText(field);
  editing = { field, before, kept: append && !picker ? before : '' };
  typedFields.add(field);
  if (!picker) await placeCaret(field, Boolean(append));
  expectTyping();

  return {
    ...subjectOf(target, field),
    picker,
    empty: !before,
    secret: isSecret(field),
    keys: typingStyle(field, before && !append && navigator.vendor.startsWith('Apple') ? 'over' : 'last'),
  };
}

/**
 * Says which characters Go should press as keys.
 * @param {Element} field
 * @param {'last' | 'over'} usual
 */
function typingStyle(field, usual) {
  if (!field.matches('input')) return field.matches('textarea') ? usual : 'none';
  return keyListeners.has(field) || field.matches('[onkeydown],[onkeypress],[maxlength="1"]') ? 'every' : usual;
}

/**
 * @param {Element} field
 * @param {boolean} atEnd Otherwise everything is selected, for typing to replace.
 */
async function placeCaret(field, atEnd) {
  const isPlain = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;

  if (isPlain) field.select();
  else document.execCommand('selectAll');

  // setSelectionRange does not work in email and number fields.
  if (atEnd) getSelection()?.modify('move', 'forward', 'documentboundary');

  // A rich editor keeps a selection of its own, which follows this event.
  if (!isPlain) await nextEvent(document, 'selectionchange', SELECTION_MS);
}

/** Gets ready for keys or text, which are stopped unless the field still has the focus. */
function expectTyping() {
  expectInput({ last: 'keyup', accepts: () => hasFocus(editing.field) });
}

/**
 * Waits for part of the text, and gets ready for more. The page may be moving the focus as it comes.
 * @param {{last: string, count: number}} ending
 */
export async function awaitTyping(ending) {
  const input = await awaitInput(ending);

  expectInput({ last: 'keyup' });
  return input;
}

/**
 * Waits for the last of the text, and reads the field back. It first lets the page settle, unless Enter is to follow.
 * @param {{last?: string, count?: number, text: string, submit: boolean}} args
 */
export async function finishTyping({ text, submit, ...ending }) {
  if (!ending.last) dropExpectation();

  const settled = submit ? { input: await awaitInput(ending) } : await settle(ending);
  if (submit) expectTyping();
  return { ...settled, contents: readBack(text) };
}

/**
 * Sets a date, time, colour or range. The keys that would do so depend on the engine and the locale.
 * @param {{text: string}} args
 */
export function setField({ text }) {
  const input = /** @type {HTMLInputElement} */ (editing.field);
  const form = PICKER_FORMS.get(input.type) ?? '';
  input.value = text;

  // A colour or a range turns what it cannot read into its default, and the others into nothing.
  const pattern = { color: /^#[\da-f]{6}$/i, range: /^-?[\d.]+$/ }[input.type];
  if (pattern ? !pattern.test(text) : text && !input.value) {
    input.value = editing.before;
    throw new Failure('bad_argument', input, `takes a value like ${quoted(form)}`);
  }
  announceEdit(input);
}

/**
 * Fires the events of an edit that could not be made with native input.
 * @param {Element} control
 */
export function announceEdit(control) {
  say('input');
  control.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  control.dispatchEvent(new Event('change', { bubbles: true }));
}

/**
 * Compares the field with what was typed. A secret's text stays here.
 * @param {string} text
 */
function readBack(text) {
  const { field, before, kept } = editing;

  // Rich editors have their own ways to keep spaces and paragraphs.
  const loosely = (/** @type {string} */ value) => value.replaceAll('\u00a0', ' ').replace(/\n+/g, '\n').trim();
  const plain = field.matches('input,textarea') ? String : loosely;

  const now = fieldText(field);
  const [have, want] = [plain(now), plain(kept + text)];

  return {
    exact: have === want,
    unchanged: now === before,
    cut: have !== '' && want.startsWith(have),
    length: [...now].length,
    value: isSecret(field) ? '' : clip(now, 200),
    gone: !field.isConnected,
    movedOn: !hasFocus(field),
  };
}
