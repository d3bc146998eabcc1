package dev.cannery.s3.internal;

import dev.cannery.api.file.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** An object, pinned to the ETag with which it was found. */
record S3File(S3Service service, Store.Status file) implements Store.Ranges {
    /** An ETag without its quotes, which servers give in one answer and leave out in another. Empty if there is none. */
    static String version(@Nullable String tag) {
        return tag == null ? "" : tag.replace("\"", "");
    }

    @Override
    public void read(long position, byte[] into, int count) throws IOException {
        S3Address address = S3Address.of(file.path());
        String range = position + "-" + (position + count - 1);
        GetObjectRequest request = GetObjectRequest.builder()
                .bucket(address.bucket())
                .key(address.key())
                .range("bytes=" + range)
                .ifMatch(file.version().isEmpty() ? null : '"' + file.version() + '"')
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
            throw new FileNotFoundException();
        }
    }

    /** Says whether the answer is of this version. It trusts no server to have heeded the request's conditions. */
    private boolean receive(GetObjectResponse response, String range, AbortableInputStream body, byte[] into, int count)
            throws IOException {
        if (response.eTag() != null
                && !file.version().isEmpty()
                && !version(response.eTag()).equals(file.version())) {
            body.abort();
            return false;
        }
        if (response.contentRange() == null
                ? count != file.size()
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
