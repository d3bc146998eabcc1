package dev.cannery.s3.internal;

import dev.cannery.internal.file.Faults;
import dev.cannery.internal.file.RemoteFile;
import dev.cannery.internal.file.RemotePath;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** An object, pinned to the ETag with which it was found. */
final class S3File extends RemoteFile {
    private final S3Service service;
    private final String tag;

    S3File(S3Service service, ExecutorService transfers, String path, long size, String tag) {
        super(path, size, transfers);
        this.service = service;
        this.tag = tag;
    }

    @Override
    public String version() {
        return tag.replace("\"", "");
    }

    @Override
    protected Ranges ranges() {
        return this::read;
    }

    private void read(long position, byte[] into, int count) throws IOException {
        RemotePath address = RemotePath.of(path());
        String range = position + "-" + (position + count - 1);
        GetObjectRequest request = GetObjectRequest.builder()
                .bucket(address.authority())
                .key(address.name())
                .range("bytes=" + range)
                .ifMatch(tag)
                .build();
        boolean same = service.call(client -> {
            try {
                return client.getObject(request, (response, body) -> receive(response, range, body, into, count));
            } catch (S3Exception e) {
                return switch (e.statusCode()) {
                    case 404, 412, 416 -> false;
                    default -> throw e;
                };
            }
        });
        if (!same) {
            throw Faults.changed();
        }
    }

    /** Says whether the answer is of this version. It trusts no server to have heeded the request's conditions. */
    private boolean receive(GetObjectResponse response, String range, AbortableInputStream body, byte[] into, int count)
            throws IOException {
        if (response.eTag() != null && !response.eTag().replace("\"", "").equals(version())) {
            body.abort();
            return false;
        }
        if (response.contentRange() == null
                ? count != size()
                : !response.contentRange().contains(" " + range + "/")) {
            body.abort();
            throw new IOException("it did not send the range of bytes that was asked for");
        }
        try {
            int received = body.readNBytes(into, 0, count);
            if (received < count) {
                throw new IOException("its answer ended after " + received + " of " + count + " bytes");
            }
            return true;
        } catch (IOException e) {
            throw RetryableException.create("the answer broke off", e);
        }
    }
}
