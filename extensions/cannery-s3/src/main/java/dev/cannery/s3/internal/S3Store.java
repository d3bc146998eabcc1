package dev.cannery.s3.internal;

import com.google.auto.service.AutoService;
import dev.cannery.api.run.RunException;
import dev.cannery.internal.file.PendingFile;
import dev.cannery.internal.file.RemotePath;
import dev.cannery.internal.file.RemoteStore;
import dev.cannery.internal.file.Store;
import dev.cannery.internal.file.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Object;

/** {@code s3://bucket/key}. A folder is what its keys have in common, up to a slash. */
@AutoService(Store.class)
public final class S3Store extends RemoteStore {
    private @Nullable S3Service service;

    public S3Store() {
        super("no such key");
    }

    @Override
    public List<String> schemes() {
        return List.of("s3", "s3a");
    }

    @Override
    public Optional<StoredFile> file(String path) throws IOException {
        RemotePath address = address(path);
        if (address.name().isEmpty()) {
            return Optional.empty();
        }
        S3Service service = service();
        return service.call(client -> {
            try {
                HeadObjectResponse head = client.headObject(
                        request -> request.bucket(address.authority()).key(address.name()));
                return Optional.of(new S3File(service, transfers(), path, head.contentLength(), head.eTag()));
            } catch (NoSuchKeyException e) {
                return Optional.empty();
            }
        });
    }

    @Override
    protected Optional<Listing> list(String folder, String prefix, boolean deep) throws IOException {
        RemotePath address = address(folder);
        String root = folder.substring(0, folder.length() - address.name().length());
        ListObjectsV2Request request = ListObjectsV2Request.builder()
                .bucket(address.authority())
                .prefix(address.name() + prefix)
                .delimiter(deep ? null : "/")
                .encodingType(EncodingType.URL) // XML cannot hold every character that a key can.
                .build();
        S3Service service = service();
        return service.call(client -> {
            Listing listing = new Listing(new ArrayList<>(), new ArrayList<>());
            boolean exists = address.name().isEmpty();
            for (ListObjectsV2Response page : client.listObjectsV2Paginator(request)) {
                exists |= !page.contents().isEmpty() || !page.commonPrefixes().isEmpty();
                for (S3Object object : page.contents()) {
                    // Consoles mark a folder with an empty object of its name.
                    if (!object.key().endsWith("/")) {
                        listing.files()
                                .add(new S3File(
                                        service, transfers(), root + object.key(), object.size(), object.eTag()));
                    }
                }
                for (CommonPrefix subfolder : page.commonPrefixes()) {
                    listing.folders().add(root + subfolder.prefix());
                }
            }
            return exists ? Optional.of(listing) : Optional.empty();
        });
    }

    @Override
    protected PendingFile newDraft(String path) throws IOException {
        RemotePath address = address(path);
        return new S3PendingFile(service(), transfers(), path, address);
    }

    private static RemotePath address(String path) throws IOException {
        RemotePath address = RemotePath.of(path);
        if (address.authority().contains(":") || address.authority().contains("@")) {
            // Not an IOException, whose message would be given with the path, and so with the secret in it.
            throw new RunException("an s3:// path holds only a bucket and a key; credentials belong in"
                    + " AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and a server in AWS_ENDPOINT_URL_S3");
        } else if (!address.authority().matches("[\\w.-]+")) {
            throw new IOException("'" + address.authority() + "' is not the name of a bucket");
        }
        return address;
    }

    /** Connects late, since the build and runs on other stores make an instance too. */
    private synchronized S3Service service() throws IOException {
        if (service == null) {
            service = S3Service.connect();
        }
        return service;
    }

    @Override
    public synchronized void close() throws IOException {
        super.close();
        if (service != null) {
            service.close();
        }
    }
}
