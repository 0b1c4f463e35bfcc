part api = "src/**/*{controller,request,response}*", "src/**/dtos", "src/**/*{dto,resolver}.ts";
part application = "src/**/application", "src/**/*.service.ts";
part infrastructure = "src/**/*{infra,database,repository}*";
part domain = "src/**/*domain*", "src/**/*{entity,aggregate,value-object}.ts";
part use_cases = "src/**/*{query-handler,command-handler,command,service}.ts";

boundary domain_without_api {
    """The domain does not know how it is called."""
    domain never imports api;
}

boundary domain_without_application {
    """The domain does not know its use cases."""
    domain never imports application except "**/AppRequestContext.ts";
}

boundary domain_without_infrastructure {
    """The domain reaches storage through ports."""
    domain never imports infrastructure except "**/*port.ts";
}

boundary infrastructure_without_api {
    """Storage does not know the shape of a request."""
    infrastructure never imports api;
}

boundary use_cases_without_api {
    """A use case serves any transport."""
    use_cases never imports api;
}

boundary tests_stay_out {
    """Tests are not shipped."""
    all never imports tests;
}

boundary production_packages {
    """Production has no development packages."""
    "src" never imports dev_packages;
}

boundary queries_read {
    """A query changes nothing."""
    decorated "QueryHandler" never reaches fn "RepositoryPort::{insert,delete}";
}
