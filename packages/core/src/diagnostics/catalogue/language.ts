import type { Rule } from './rule.ts'

const rule = (reason: string): Rule => ({ reason })

/** A `level` here is that of a fault in source code. In the model, every fault is an error. */
export const languageRules = {
  syntax: rule('A file follows the grammar of the language.'),
  limits: rule('An input stays within its limits on size and nesting.'),
  'files.manifest': rule('A manifest is in a file named `crate.sage`, and crate names are unique.'),
  'files.modules': rule(
    'Each module is listed once in its manifest, and is the file `NAME.sage` beside it, with the header `module crate::NAME;`.',
  ),
  'files.dependencies': rule(
    'A crate lists each other crate that it names once, in a `depends` line.',
  ),
  'names.unique_declarations': rule(
    'The types, classes and contexts of one module have distinct names.',
  ),
  'names.unique_members': rule(
    'The fields and methods of one class have distinct names, and no inherited field is declared again.',
  ),
  'classes.single_inheritance': rule('A class has one base at most.'),
  'classes.base': rule('A base is a known class or context, and inheritance has no cycle.'),
  'classes.abstract_methods': rule('Only an abstract class declares abstract methods.'),
  'classes.abstract_complete': rule('A concrete class implements every method that it inherits.'),
  'classes.override_marker': rule(
    '`override` is written exactly when an ancestor declares the method.',
  ),
  'classes.override_signature': rule(
    'An override has the same kind and the same result type as the method that it overrides.',
  ),
  'contexts.inheritance': rule('Contexts and classes never extend each other.'),
  'fields.context_state': rule('Only contexts have `state` fields.'),
  'methods.prose': rule('A method body is prose, then an envelope or `abstract;`.'),
  'envelopes.reads': {
    reason:
      'A method reads only the fields that its envelope lists as `self.FIELD`, own or inherited.',
    level: 'warning',
  },
  'envelopes.creates': {
    reason:
      'A method creates only the contexts that its envelope lists, each under a name of its own.',
    level: 'error',
  },
  'envelopes.targets': rule(
    '`invokes` and `forbid` name a known class, and a method that it declares or inherits.',
  ),
  'model.forbidden_paths': rule(
    'No chain of permitted calls leads from a method, or from an override of it, to a target that it forbids.',
  ),
  'types.generic_parameters': rule(
    'A parameter list is not empty, and no parameter is named `crate` or `self`.',
  ),
  'types.opaque_representation': rule('An opaque type has prose and nothing else.'),
  'types.member_commas': rule('Commas separate fields, variants and tuple elements.'),
  'types.unknown_names': rule(
    'A type name is a parameter, a declaration of the same module, a name of the prelude, or a path to a declaration.',
  ),
  'types.qualified_names': rule('A longer type path begins with `crate::` or `$NAME::`.'),
  'types.argument_arity': rule('A type gets exactly as many arguments as it has parameters.'),
  'types.unique_parameters': rule('The parameters of one declaration have distinct names.'),
  'types.unique_fields': rule('The fields of one struct or variant have distinct names.'),
  'types.unique_variants': rule('The variants of one enum have distinct names.'),
} satisfies Record<string, Rule>
