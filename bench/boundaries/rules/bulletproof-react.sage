part app = "src/app", "src/main.tsx";
part feature = each "src/features/*";
part shared = "src" except app, feature, "src/testing";
part components = "src/**/*.tsx" except "src/main.tsx";

boundary features_apart {
    """Features meet only in the app."""
    independent feature;
}

boundary one_way {
    """Shared code knows no feature, and no feature knows the app."""
    layers app > feature > shared;
}

boundary one_client {
    """Every request carries the user's credentials."""
    only "src/lib/api-client.ts" imports package "axios";
}

boundary plain_components {
    """Components get their data from the API client."""
    components never reaches global "fetch", global "localStorage";
}

boundary no_cycles {
    """Files load in one order."""
    acyclic "src";
}
