package dev.roomhub.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewProjectTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"duel, duel", "My Game, my-game", "Épée (2), epee-2", "._node_modules, node-modules"})
  void theNameFollowsTheFolder(String folderName, String name) {
    assertThat(NewProject.nameFor(folderName)).isEqualTo(name);
  }

  @Test
  void foldersThatAsciiCannotSpellGetValidNamesOfTheirOwn() {
    String tooLong = "a ".repeat(60);
    List<String> folders = List.of("игра", "игра 2", "мяч 2", "将棋", "!", tooLong, tooLong + "b");

    assertThat(folders.stream().map(NewProject::nameFor))
        .doesNotHaveDuplicates()
        .allMatch(name -> name.matches("[a-z0-9]+(-[a-z0-9]+)*") && name.length() <= 64);
  }

  @Test
  void oneFileThatIsThereKeepsAllFromBeingWritten() throws IOException {
    Path mine = Files.writeString(folder.resolve(".gitignore"), "mine");

    assertThatThrownBy(() -> NewProject.write(folder, Template.REACT))
        .hasMessageContaining(".gitignore is already there");
    assertThat(folder.toFile().list()).containsExactly(".gitignore");
    assertThat(mine).hasContent("mine");
  }

  @Test
  void pathsThatViteCannotServeAreRefused() {
    assertThatThrownBy(() -> NewProject.write(folder.resolve("C# game"), Template.REACT))
        .hasMessageContaining("without #");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void vendorReplacesThePackageOfAProjectAndNothingElse() throws IOException {
    assertThatThrownBy(() -> Vendor.update(folder)).hasMessageContaining("package.json");
    NewProject.write(folder, Template.PHASER);
    byte[] packed = Files.readAllBytes(folder.resolve(Vendor.PACKAGE));
    Files.writeString(folder.resolve(Vendor.PACKAGE), "older");
    Path rules = Files.writeString(folder.resolve("src/rules.ts"), "mine");

    assertThat(Vendor.update(folder)).contains("npm install ./vendor/roomhub.tgz");
    assertThat(folder.resolve(Vendor.PACKAGE)).hasBinaryContent(packed);
    assertThat(rules).hasContent("mine");
  }
}
