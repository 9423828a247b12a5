import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.sql.DriverManager;

/** Runs each line of its input on one connection to a database, and answers with a line. */
class Sql {
  public static void main(String[] args) throws Exception {
    var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    try (var connection = DriverManager.getConnection(args[0])) {
      for (String line = input.readLine(); line != null; line = input.readLine()) {
        try (var statement = connection.createStatement()) {
          statement.execute(line);
        }
        System.out.println("done");
      }
    }
  }
}
