crate core {
    """
    Knows models and source code, and no bundler, server or terminal. Each layer calls only
    those listed before it, and none but `host` does I/O.
    """
    module syntax;
    module model;
    module source;
    module observe;
    module evidence;
    module check;
    module draft;
    module query;
    module host;
    module project;
}
