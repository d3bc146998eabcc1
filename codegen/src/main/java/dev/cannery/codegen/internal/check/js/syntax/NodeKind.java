package dev.cannery.codegen.internal.check.js.syntax;

/** The kinds of {@link ScriptNode}, with their parts. */
public enum NodeKind {
    /** The value is null, undefined, a {@code Boolean}, a {@code Double}, a {@code BigInteger} or a {@code String}. */
    LITERAL,
    /** The text is the pattern, and the value the flags. */
    REGEX,
    /** Texts and values in turn. */
    TEMPLATE,
    NAME,
    /** The argument of the enclosing function whose index is the value. */
    ARGUMENT,
    /** Owner and key; flagged after {@code ?.}. */
    MEMBER,
    /** Callee and arguments; flagged after {@code ?.}. */
    CALL,
    /** Callee and arguments. */
    NEW,
    /** The whole of what a {@code ?.} may cut short. */
    CHAIN,
    /** Elements and spreads; also a pattern. */
    ARRAY,
    /** Properties and spreads; also a pattern. */
    OBJECT,
    /** Key and value. */
    PROPERTY,
    SPREAD,
    /** A block that starts by initialising the parameters. */
    FUNCTION,
    /** The text is the operator, here and in the next four. */
    UNARY,
    BINARY,
    LOGICAL,
    /** Target and value. The operator is empty for a plain {@code =}, which in a pattern gives a default. */
    ASSIGN,
    /** The target of {@code ++} or {@code --}; flagged if the operator follows it. */
    UPDATE,
    /** Test, then, otherwise. */
    CONDITIONAL,
    /** The comma operator. */
    SEQUENCE,
    /** Target and value: the first value of declared names. */
    INITIALIZE,
    /** Statements, among which any expression may stand. */
    BLOCK,
    /** Brings a name into the enclosing block. The value is "const", "let" or "var". */
    DECLARE,
    /** Test, then, otherwise. */
    IF,
    /** Test, update, body; flagged if the body runs before the first test. */
    LOOP,
    /** Target, range, body. The text is "of" or "in"; flagged if the target is declared there. */
    FOR_EACH,
    /** The value, and cases. */
    SWITCH,
    /** Test and statements; flagged if it is the default. */
    CASE,
    /** The text is the label, here and in the next two, where it may be empty. */
    LABELED,
    BREAK,
    CONTINUE,
    RETURN,
    THROW,
    /** Body, handler, finaliser. */
    TRY,
    /** Code that only the engine follows. The text says what it is, and the parts are all that it holds. */
    OPAQUE
}
