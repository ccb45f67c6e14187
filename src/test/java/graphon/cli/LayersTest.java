package graphon.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class LayersTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("graphon");

    @Test
    void eachModuleImportsOnlyThoseBelowIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("app")
                .definedBy(
                        "graphon.cli..",
                        "graphon.report..",
                        "graphon.service..",
                        "graphon.http..",
                        "graphon.store..",
                        "graphon.feeds..",
                        "graphon.cluster..")
                .layer("actors")
                .definedBy("graphon.actors..")
                .layer("streams")
                .definedBy("graphon.streams..")
                .layer("protocol")
                .definedBy("graphon.protocol..")
                .layer("numerics")
                .definedBy("graphon.numerics..")
                .whereLayer("app")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("actors")
                .mayOnlyBeAccessedByLayers("app")
                .whereLayer("streams")
                .mayOnlyBeAccessedByLayers("app", "actors")
                .whereLayer("protocol")
                .mayOnlyBeAccessedByLayers("app", "actors", "streams")
                .check(PRODUCT);
    }

    @Test
    void theMathematicsHasNoAkkaAndNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAPackage("graphon.numerics..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("akka..", "java.io..", "java.nio..", "java.net..", "com.typesafe..")
                .check(PRODUCT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("graphon.(**)").should().beFreeOfCycles().check(PRODUCT);
    }
}
