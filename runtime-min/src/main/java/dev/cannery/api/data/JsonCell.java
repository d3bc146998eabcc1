package dev.cannery.api.data;

/** Holds {@code json} as UTF-8 text on one line, with its numbers as they were written. JSON's null is a null cell. */
public final class JsonCell extends SliceCell {
    JsonCell(Type type) {
        super(type);
    }

    /** The JSON text. */
    public String get() {
        return decode();
    }

    /** Sets JSON text. The caller answers for its being valid, with no white space between its tokens. */
    public void set(String json) {
        encode(json);
    }

    @Override
    Object box() {
        return get();
    }

    @Override
    void unbox(Object value) {
        set(expect(String.class, value));
    }
}
