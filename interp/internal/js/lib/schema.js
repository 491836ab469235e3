// JSON Schema, as the Go library jsonschema-go applies it.

import { asJSON, fieldOf, isGroup, isNumber } from '../../../lang/value.js'
import { equal } from './operators.js'

/** @typedef {{ root: Value, matches?: (text: string, pattern: string) => boolean }} SchemaContext */
/** @typedef {Set<string | number>} Covered The names or indexes that a schema has looked at. */

/**
 * Copies a value, with the defaults of the properties that it lacks.
 * @type {(schema: Value, value: Value) => Value}
 */
export function withDefaults(schema, value) {
  if (!isGroup(value)) return value
  const hasDefaults = (/** @type {Value} */ part) =>
    part.default !== undefined || Object.values(part.properties ?? {}).some(hasDefaults)
  const filled = Object.entries(schema.properties ?? {}).flatMap(([name, property]) => {
    const given = fieldOf(value, name)
    if (schema.required?.includes(name) || (given === undefined && !hasDefaults(property))) return []
    return [[name, withDefaults(property, given !== undefined ? given : property.default === undefined ? {} : property.default)]]
  })
  return { ...value, ...Object.fromEntries(filled) }
}

/** @type {(value: Value) => string} */
function schemaType(value) {
  if (isNumber(value)) return Number.isInteger(Number(value)) ? 'integer' : 'number'
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value
}

/** @type {(schema: Value, reference: string) => Value} */
function resolveSchema(root, reference) {
  const fragment = decodeURIComponent(reference.split('#')[1] ?? '')
  const [anchor, ...keys] = fragment.split('/')
  if (!anchor) return keys.reduce((at, key) => at?.[key.replaceAll('~1', '/').replaceAll('~0', '~')], root)
  /** @type {(part: Value) => Value} */
  const anchored = (part) => {
    if (typeof part !== 'object' || part === null) return false
    return part.$anchor === fragment ? part : Object.values(part).map(anchored).find(Boolean)
  }
  return anchored(root)
}

/**
 * Throws what does not fit.
 * @type {(context: SchemaContext, schema: Value, value: Value) => Covered}
 */
export function validate(context, schema, value) {
  /** @type {Covered} */
  const covered = new Set()
  /** @type {(keyword: string, holds: (limit: Value) => unknown) => void} */
  const need = (keyword, holds) => {
    if (schema[keyword] !== undefined && !holds(schema[keyword]))
      throw new Error(`${keyword}: ${asJSON(value).slice(0, 200)} does not fit ${asJSON(schema[keyword])}`)
  }
  const apply = (/** @type {Value} */ part) => validate(context, part ?? true, value).forEach((key) => covered.add(key))
  /** @type {(work: () => unknown) => boolean} */
  const passes = (work) => {
    try {
      work()
      return true
    } catch {
      return false
    }
  }
  if (schema === true) return covered
  if (schema === false) throw new Error('it is not allowed')
  const type = schemaType(value)
  need('type', (types) => [types].flat().some((name) => name === type || (name === 'number' && type === 'integer')))
  need('enum', (choices) => choices.some((/** @type {Value} */ choice) => equal(choice, value)))
  need('const', (only) => equal(only, value))
  if (isNumber(value)) {
    need('multipleOf', (n) => Number.isInteger(value / n))
    need('minimum', (n) => value >= n)
    need('maximum', (n) => value <= n)
    need('exclusiveMinimum', (n) => value > n)
    need('exclusiveMaximum', (n) => value < n)
  }
  const noun = { string: 'Length', array: 'Items', object: 'Properties' }[type]
  if (noun) {
    const size = type === 'string' ? [...value].length : Object.keys(value).length
    need(`min${noun}`, (n) => size >= n)
    need(`max${noun}`, (n) => size <= n)
  }
  need('pattern', (pattern) => type !== 'string' || context.matches?.(value, pattern))
  if (schema.$ref) apply(resolveSchema(context.root, schema.$ref))
  schema.allOf?.forEach(apply)
  const passing = (/** @type {Value[]} */ parts) => parts.filter((part) => passes(() => apply(part))).length
  need('anyOf', (parts) => passing(parts) > 0)
  need('oneOf', (parts) => passing(parts) === 1)
  need('not', (part) => !passes(() => validate(context, part, value)))
  if (schema.if !== undefined) apply(passing([schema.if]) ? schema.then : schema.else)

  /** @type {(key: string | number, part: Value) => void} */
  const inside = (key, part) => {
    try {
      if (part !== undefined) validate(context, part, value[key]) && covered.add(key)
    } catch (error) {
      throw new Error(`${key}: ${Object(error).message}`)
    }
  }
  if (type === 'array') {
    const indexes = [...value.keys()]
    for (const i of indexes) inside(i, schema.prefixItems?.[i] ?? schema.items)
    need('contains', (part) => {
      const found = indexes.filter((i) => passes(() => inside(i, part))).length
      return found >= (schema.minContains ?? 1) && found <= (schema.maxContains ?? Infinity)
    })
    need(
      'uniqueItems',
      (isOn) => !isOn || new Set(value.map((/** @type {Value} */ item) => asJSON(item, true))).size === value.length,
    )
    for (const i of indexes) if (!covered.has(i)) inside(i, schema.unevaluatedItems)
  } else if (type === 'object') {
    const names = Object.keys(value)
    for (const name of names) {
      const patterned = Object.entries(schema.patternProperties ?? {}).filter(([pattern]) => context.matches?.(name, pattern))
      const parts = [fieldOf(schema.properties, name), ...patterned.map(([, part]) => part)].filter((part) => part !== undefined)
      for (const part of parts.length > 0 ? parts : [schema.additionalProperties]) inside(name, part)
      validate(context, schema.propertyNames ?? true, name)
      apply(fieldOf(schema.dependentSchemas, name))
    }
    const required = [...(schema.required ?? []), ...names.flatMap((name) => fieldOf(schema.dependentRequired, name) ?? [])]
    const missing = required.filter((name) => !names.includes(name))
    if (missing.length > 0) throw new Error(`required: missing properties: ${asJSON(missing)}`)
    for (const name of names) if (!covered.has(name)) inside(name, schema.unevaluatedProperties)
  }
  return covered
}
