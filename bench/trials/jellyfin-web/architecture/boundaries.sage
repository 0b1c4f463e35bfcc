part react_apps = "src/apps/{dashboard,modern}" except "src/apps/dashboard/controllers";

boundary features_apart {
    """The apps follow Bulletproof React: features meet only in routes, and shared code knows no app."""
    independent each "src/apps/*/features/*";
    "src/{components,hooks,lib,utils}" never imports "src/apps";
}

boundary sdk_only {
    """New code talks to the server through the TypeScript SDK."""
    react_apps never calls package "{jellyfin-apiclient,axios}", global "fetch";
}

boundary no_legacy_globals {
    """These exist for plugins. The client imports what it needs."""
    react_apps never calls global "{ApiClient,Dashboard,Events,Loading,LibraryMenu}";
}

boundary tree_shaking {
    """The index of the icons has thousands of them."""
    all never loads package "@mui/icons-material" except package "@mui/icons-material/*";
}

boundary quiet_rendering {
    """A component may render any number of times, so requests belong in queries and handlers."""
    rendering in react_apps never reaches package "@jellyfin/sdk/lib/utils/api/*";
}
