package dev.roomhub.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Fills {@link HubOptions} from the command line and, below it, the environment. */
final class OptionParser {
  private OptionParser() {}

  static HubOptions parse(Map<String, String> environment, String... args) {
    HubOptions options = new HubOptions();
    CommandLine parser =
        new CommandLine(options)
            .setExpandAtFiles(false)
            .setOverwrittenOptionsAllowed(true)
            .registerConverter(boolean.class, OptionValues::flag);
    Map<OptionSpec, String> variables = new HashMap<>();
    try {
      // Variables become arguments. As picocli defaults, a true one would invert its flag.
      ParseResult given = parser.parseArgs(args);
      List<String> all = new ArrayList<>();
      for (OptionSpec option : optionsOfAHub(parser.getCommandSpec())) {
        String variable = variableFor(option);
        String value = environment.getOrDefault(variable, "").strip();
        if (!value.isEmpty()
            && !isServiceLink(variable, value)
            && !given.hasMatchedOption(option)) {
          all.add(option.longestName() + "=" + value);
          variables.put(option, variable);
        }
      }
      all.addAll(List.of(args));
      ParseResult own = parser.parseArgs(all.toArray(String[]::new));
      options.fallBackOn(new HostVariables(environment), own::hasMatchedOption);
      return options;
    } catch (UnmatchedArgumentException e) {
      throw unknown("option", e.getUnmatched().get(0));
    } catch (ParameterException e) {
      String variable = e.getArgSpec() instanceof OptionSpec option ? variables.get(option) : null;
      String problem = String.valueOf(e.getMessage()).replaceFirst("(?s) but found .*", "");
      throw new UsageException(problem + (variable == null ? "" : " (from " + variable + ")"));
    }
  }

  /** Kubernetes sets ROOMHUB_PORT for a Service named roomhub, and likewise for roomhub-admin. */
  private static boolean isServiceLink(String variable, String value) {
    return variable.endsWith("_PORT") && value.startsWith("tcp://");
  }

  private static List<OptionSpec> optionsOfAHub(CommandSpec command) {
    List<OptionSpec> options = new ArrayList<>(command.options());
    options.removeAll(requireNonNull(command.mixins().get(HubOptions.DATA_OPTIONS)).options());
    options.remove(command.findOption(Subcommand.TEMPLATE));
    return options;
  }

  /** Only the name is shown: the value beside a misspelt --db holds a password. */
  static UsageException unknown(String kind, String word) {
    String name = word.replaceFirst("(?s)[=:].*", "");
    return new UsageException("Unknown " + kind + " '" + name + "'; --help lists them all");
  }

  private static String variableFor(OptionSpec option) {
    return "ROOMHUB_"
        + option.longestName().substring(2).replace('-', '_').toUpperCase(Locale.ROOT);
  }
}
