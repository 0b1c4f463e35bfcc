module crate::check;

class Checks {
    """Holds the code graph to the model. It reads the resolved model, and never resolves again."""

    query analyze() -> () {
        """Ties the code to the model, and follows its calls."""
        envelope {
            invokes crate::project::Project::readOnDemand();
            forbid transitive crate::model::Resolver::resolve;
            forbid transitive crate::evidence::Evidence::check;
            forbid transitive crate::host::Files::write;
        }
    }

    query boundaries() -> () {
        """Gives each set its meaning, and follows the imports and calls that a clause speaks of."""
        envelope {
            invokes crate::project::Project::readOnDemand();
            forbid transitive crate::model::Resolver::resolve;
            forbid transitive crate::host::Files::write;
        }
    }

    query run() -> () {
        """Runs the table of checks, and gives the verdict."""
        envelope {
            invokes crate::project::Project::readOnDemand();
            forbid transitive crate::model::Resolver::resolve;
            forbid transitive crate::host::Files::write;
        }
    }
}
