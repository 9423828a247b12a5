package dev.roomhub;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses HUB =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.roomhub");

  @ParameterizedTest(name = "{0} uses only {1}")
  @CsvSource({
    "state,             state",
    "protocol,          protocol state",
    "room,              room budget protocol state",
    "cluster,           cluster room budget protocol state saves telemetry",
    "cluster.member,    cluster.member telemetry",
    "cluster.directory, cluster.directory cluster.format cluster.member telemetry",
    "cluster.lobby,     cluster.lobby cluster.directory cluster.member room protocol",
    "cluster.bus,       cluster.bus protocol",
    "cluster.relay,     cluster.relay cluster.bus cluster.format cluster.loop cluster.member protocol telemetry",
    "cluster.loop,      cluster.loop telemetry",
    "gateway,           gateway cluster budget protocol state telemetry",
    "admin,             admin cluster protocol telemetry",
    "telemetry,         telemetry protocol",
    "saves,             saves",
    "web,               web"
  })
  void dependenciesPointOneWay(String user, String allowed) {
    List<String> packages = new ArrayList<>();
    for (String name : allowed.split(" ", -1)) {
      packages.add("dev.roomhub." + name + "..");
    }
    noClasses()
        .that()
        .resideInAPackage("dev.roomhub." + user + "..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.roomhub..")
                .and(resideOutsideOfPackages(packages.toArray(String[]::new))))
        .check(HUB);
  }

  @Test
  void theRulesOfARoomArePlainJava() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.roomhub.state..", "dev.roomhub.protocol..", "dev.roomhub.room..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.vertx..", "io.netty..", "com.hazelcast..", "java.sql..")
        .check(HUB);
  }
}
