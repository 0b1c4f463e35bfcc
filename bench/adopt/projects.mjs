/**
 * npm packages that ship their source. In each, the operation `caller` comes to forbid `target`,
 * and then gets a call of it: `signature` is where its body opens in `file`, and `from` is the
 * module that exports the target.
 */
export const PROJECTS = [
  {
    spec: 'rxjs@7.8.2',
    style: 'classes',
    caller: 'rxjs::internal::BehaviorSubject::getValue',
    target: 'rxjs::internal_util::ReportUnhandledError::reportUnhandledError',
    file: 'src/internal/BehaviorSubject.ts',
    signature: 'getValue(): T {',
    from: './util/reportUnhandledError',
  },
  {
    spec: '@reduxjs/toolkit@2.16.0',
    style: 'plain functions',
    caller: 'toolkit::createAction::CreateAction::createAction',
    target: 'toolkit::nanoid::Nanoid::nanoid',
    file: 'src/createAction.ts',
    signature: 'prepareAction?: Function): any {',
    from: './nanoid',
  },
  {
    spec: 'zod@4.6.7',
    style: 'both',
    caller: 'zod::v4_core::Util::floatSafeRemainder',
    target: 'zod::v4_core::Core::config',
    file: 'src/v4/core/util.ts',
    signature: 'floatSafeRemainder(val: number, step: number): number {',
    from: './core.js',
  },
]
