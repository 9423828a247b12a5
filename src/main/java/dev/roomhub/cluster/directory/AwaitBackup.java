package dev.roomhub.cluster.directory;

import com.hazelcast.internal.services.ServiceNamespace;
import com.hazelcast.internal.services.ServiceNamespaceAware;
import com.hazelcast.map.impl.MapService;
import com.hazelcast.map.impl.operation.MultipleEntryOperation;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.spi.impl.operationexecutor.OperationRunner;
import com.hazelcast.spi.impl.operationservice.BackupAwareOperation;
import com.hazelcast.spi.impl.operationservice.MutatingOperation;
import com.hazelcast.spi.impl.operationservice.Operation;
import com.hazelcast.spi.impl.operationservice.OperationAccessor;
import com.hazelcast.spi.impl.operationservice.PartitionAwareOperation;
import java.io.IOException;

/**
 * Runs an entry processor on several keys of one partition, and is answered only once that has its
 * backup. It reaches under Hazelcast's API, which waits for the backup of a single key only.
 *
 * <p>Hazelcast sends it by name, which must stay for a rolling upgrade.
 */
final class AwaitBackup extends Operation
    implements BackupAwareOperation,
        MutatingOperation,
        PartitionAwareOperation,
        ServiceNamespaceAware {
  private MultipleEntryOperation change;

  /** For {@link #readInternal}. */
  AwaitBackup() {
    this(new MultipleEntryOperation());
  }

  AwaitBackup(MultipleEntryOperation change) {
    this.change = change;
  }

  @Override
  public String getServiceName() {
    return MapService.SERVICE_NAME;
  }

  @Override
  public void run() throws Exception {
    change.setNodeEngine(getNodeEngine()).setPartitionId(getPartitionId());
    change.setCallerUuid(getCallerUuid());
    OperationAccessor.setCallerAddress(change, getCallerAddress());
    OperationRunner.runDirect(change);
  }

  @Override
  public Object getResponse() {
    return change.getResponse();
  }

  @Override
  public ServiceNamespace getServiceNamespace() {
    return change.getServiceNamespace();
  }

  @Override
  public boolean shouldBackup() {
    return change.shouldBackup();
  }

  @Override
  public int getSyncBackupCount() {
    return change.getSyncBackupCount() + change.getAsyncBackupCount();
  }

  @Override
  public int getAsyncBackupCount() {
    return 0;
  }

  @Override
  public Operation getBackupOperation() {
    return change.getBackupOperation();
  }

  @Override
  protected void writeInternal(ObjectDataOutput out) throws IOException {
    out.writeObject(change);
  }

  @Override
  protected void readInternal(ObjectDataInput in) throws IOException {
    change = in.readObject();
  }
}
