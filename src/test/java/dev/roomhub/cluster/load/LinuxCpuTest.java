package dev.roomhub.cluster.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinuxCpuTest {
  @TempDir Path root;

  private void write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text + "\n");
  }

  @Test
  void theTightestQuotaAboveAProcessCounts() throws IOException {
    write("proc/self/cgroup", "0::/games/hub");
    write("sys/fs/cgroup/games/hub/cpu.max", "max 100000");
    write("sys/fs/cgroup/games/cpu.max", "50000 100000");
    write("sys/fs/cgroup/cpu.max", "200000 100000");

    assertThat(new LinuxCpu(root).quota()).isEqualTo(0.5);
  }

  @Test
  void aContainerWithOlderControlGroupsSeesItsOwnAtTheTop() throws IOException {
    write("proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/abc");
    write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "25000");
    write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000");
    assertThat(new LinuxCpu(root).quota()).isEqualTo(0.25);

    write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1");
    assertThat(new LinuxCpu(root).quota()).isInfinite();
  }

  @Test
  void onlyAllowedCoresCountAsIdle() throws IOException {
    write("proc/self/status", "Name:\tjava\nCpus_allowed_list:\t0,2-3");
    write(
        "proc/stat",
        """
        cpu  9 9 9 999 9 9
        cpu0 9 9 9 1 2 9
        cpu1 9 9 9 500 500 9
        cpu2 9 9 9 10 20 9
        cpu3 9 9 9 100 200 9
        intr 9""");
    LinuxCpu kernel = new LinuxCpu(root);

    assertThat(kernel.idleNanos(kernel.allowedCores())).hasValue(3_330_000_000L);
  }

  @Test
  void aThreadsWaitIsItsSecondFigure() throws IOException {
    write("proc/thread-self/schedstat", "100 200 3");
    LinuxCpu kernel = new LinuxCpu(root);

    assertThat(kernel.waitedNanos(kernel.ownThread())).isEqualTo(200);
  }

  @Test
  void anotherSystemTellsNothing() {
    LinuxCpu kernel = new LinuxCpu(root);

    assertThat(kernel.quota()).isInfinite();
    assertThat(kernel.idleNanos(kernel.allowedCores())).isEmpty();
    assertThat(kernel.waitedNanos(kernel.ownThread())).isZero();
  }
}
