package dev.roomhub;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the code to the tables of folders in docs/architecture.md. */
class ArchitectureTest {
  private static final String BASE = "dev.roomhub";
  private static final Path SOURCES = Path.of("src/main/java/dev/roomhub");
  private static final Pattern ROW = Pattern.compile("(?m)^\\| `([^`]+)` \\|[^|]*\\|([^|]*)\\|$");
  private static final Pattern NAME = Pattern.compile("`([^`]+)`");
  private static final Pattern MENTION = Pattern.compile("(dev\\.roomhub(?:\\.[a-z]+)*)\\.[A-Z]");
  private static final JavaClasses HUB =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(BASE);

  /** Between folders; in a table either end may be a pattern. */
  private record Arrow(String from, String to) {
    boolean covers(Arrow other) {
      return matches(from, other.from) && matches(to, other.to);
    }
  }

  private static final Set<String> rows = new HashSet<>();
  private static final List<Arrow> allowed = new ArrayList<>();
  private static final Set<Arrow> found = new HashSet<>();

  @BeforeAll
  static void readTables() throws IOException {
    String page = Files.readString(Path.of("docs/architecture.md"));
    var row =
        ROW.matcher(page.substring(page.indexOf("## The hub's"), page.indexOf("## The SDK's")));
    while (row.find()) {
      rows.add(row.group(1));
      NAME.matcher(row.group(2))
          .results()
          .forEach(name -> allowed.add(new Arrow(row.group(1), name.group(1))));
    }
  }

  /** The classes show a type that is never named, and the sources a constant that is inlined. */
  @BeforeAll
  static void readCode() throws IOException {
    for (JavaClass user : HUB) {
      user.getDirectDependenciesFromSelf()
          .forEach(use -> note(user.getPackageName(), use.getTargetClass().getPackageName()));
    }
    try (Stream<Path> files = Files.walk(SOURCES)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String user = SOURCES.getParent().getParent().relativize(file.getParent()).toString();
        MENTION
            .matcher(Files.readString(file))
            .results()
            .forEach(used -> note(user.replace('/', '.'), used.group(1)));
      }
    }
  }

  private static void note(String user, String used) {
    if (used.startsWith(BASE) && !used.equals(user)) {
      found.add(new Arrow(folderOf(user), folderOf(used)));
    }
  }

  private static String folderOf(String packageName) {
    return packageName.equals(BASE)
        ? "./"
        : packageName.substring(BASE.length() + 1).replace('.', '/') + "/";
  }

  private static boolean matches(String pattern, String folder) {
    return folder.matches(pattern.replace("*/", "[^/]+/").replace("**", ".*"));
  }

  @Test
  void eachFolderHasARow() {
    assertThat(rows.stream().filter(row -> !row.contains("*")))
        .hasSameElementsAs(HUB.stream().map(each -> folderOf(each.getPackageName())).toList());
  }

  @Test
  void eachFolderUsesOnlyWhatItsRowsName() {
    assertThat(found.stream().filter(use -> allowed.stream().noneMatch(row -> row.covers(use))))
        .isEmpty();
  }

  @Test
  void noRowNamesWhatIsNotUsed() {
    assertThat(allowed.stream().filter(row -> found.stream().noneMatch(row::covers))).isEmpty();
  }

  @Test
  void noFoldersUseEachOther() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(HUB);
  }

  @Test
  void aRoomIsPlainJava() {
    noClasses()
        .that()
        .resideInAnyPackage(
            BASE + ".room..", BASE + ".protocol..", BASE + ".budget..", BASE + ".state..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.vertx..", "io.netty..", "com.hazelcast..", "java.sql..")
        .check(HUB);
  }

  @Test
  void aRoomsPartsKeepTheirFieldsToThemselves() {
    fields()
        .that()
        .areDeclaredInClassesThat()
        .resideInAPackage(BASE + ".room..")
        .and()
        .areDeclaredInClassesThat()
        .areNotPrivate()
        .and()
        .areNotStatic()
        .and()
        .doNotHaveModifier(JavaModifier.SYNTHETIC)
        .should()
        .bePrivate()
        .check(HUB);
  }
}
