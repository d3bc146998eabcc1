package dev.cannery.codegen.internal.js.syntax;

import com.oracle.js.parser.ErrorManager;
import com.oracle.js.parser.Lexer;
import com.oracle.js.parser.Parser;
import com.oracle.js.parser.ParserException;
import com.oracle.js.parser.ScriptEnvironment;
import com.oracle.js.parser.Source;
import com.oracle.js.parser.Token;
import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BaseNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.Block;
import com.oracle.js.parser.ir.BlockStatement;
import com.oracle.js.parser.ir.BreakNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.CaseNode;
import com.oracle.js.parser.ir.CatchNode;
import com.oracle.js.parser.ir.ClassNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.IfNode;
import com.oracle.js.parser.ir.IndexNode;
import com.oracle.js.parser.ir.JoinPredecessorExpression;
import com.oracle.js.parser.ir.JumpStatement;
import com.oracle.js.parser.ir.LabelNode;
import com.oracle.js.parser.ir.LexicalContext;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.ObjectNode;
import com.oracle.js.parser.ir.OptionalExpression;
import com.oracle.js.parser.ir.ParameterNode;
import com.oracle.js.parser.ir.PropertyNode;
import com.oracle.js.parser.ir.ReturnNode;
import com.oracle.js.parser.ir.Statement;
import com.oracle.js.parser.ir.SwitchNode;
import com.oracle.js.parser.ir.TemplateLiteralNode;
import com.oracle.js.parser.ir.TernaryNode;
import com.oracle.js.parser.ir.ThrowNode;
import com.oracle.js.parser.ir.TryNode;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.js.parser.ir.VarNode;
import com.oracle.js.parser.ir.WhileNode;
import com.oracle.js.parser.ir.visitor.NodeVisitor;
import dev.cannery.internal.js.Undefined;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses a script with GraalJS's parser, and turns its tree into ours. */
public final class ScriptParser {
    private static final int ECMASCRIPT_2025 = 16;
    private static final Pattern DECLARING_LOOP = Pattern.compile("for\\s*\\(\\s*(let|const)\\b");

    private final String source;

    /** The current function's {@code var}s. */
    private Map<String, Node> hoisted = new LinkedHashMap<>();

    private ScriptParser(String source) {
        this.source = source;
    }

    /**
     * The script as a {@link Form#FUNCTION}.
     *
     * @throws ScriptException for a syntax error
     */
    public static Node parse(String source) {
        try {
            return new ScriptParser(source).body(tree(source));
        } catch (ParserException e) {
            String message = e.getRawMessage().lines().findFirst().orElse("").replace("found eof", "the script ends");
            throw new ScriptException(
                    Math.max(0, Math.min(e.getPosition(), source.stripTrailing().length())),
                    "invalid JavaScript: " + message);
        } catch (StackOverflowError e) {
            throw new ScriptException(0, "the script nests too deeply to be parsed");
        }
    }

    /** The script in GraalJS's own tree. */
    static FunctionNode tree(String source) {
        ScriptEnvironment environment = ScriptEnvironment.builder()
                .ecmaScriptVersion(ECMASCRIPT_2025)
                .strict(true)
                .allowBigInt(true)
                .classFields(true)
                .privateFieldsIn(true)
                .syntaxExtensions(false)
                .annexB(true)
                .build();
        return new Parser(environment, Source.sourceFor("script", source), new ErrorManager.ThrowErrorManager())
                .parseFunctionBody(false, false);
    }

    private Node function(FunctionNode function) {
        Node node = body(function);
        String obstacle = function.isAsync() || function.isGenerator()
                ? "an async function or a generator"
                : function.usesThis() || function.needsArguments() || function.usesNewTarget()
                        ? "a function that uses 'this' or 'arguments'"
                        : function.isNamedFunctionExpression()
                                        && node.all().anyMatch(part -> part.isName(function.getName()))
                                ? "a recursive function"
                                : node.all().anyMatch(part -> part.is(Form.ARGUMENT) && part.flag())
                                        ? "a rest parameter"
                                        : "";
        return obstacle.isEmpty() ? node : Node.of(Form.OPAQUE, node.offset(), obstacle, node);
    }

    /** The parser has already turned parameters with defaults or patterns into statements. */
    private Node body(FunctionNode function) {
        Map<String, Node> outer = hoisted;
        hoisted = new LinkedHashMap<>();
        int offset = function.getStart();
        List<Node> parts = new ArrayList<>();
        List<IdentNode> parameters = function.hasSimpleParameterList() ? function.getParameters() : List.of();
        for (int i = 0; i < parameters.size(); i++) {
            parts.add(Node.of(Form.DECLARE, offset, parameters.get(i).getName()).with("let"));
            parts.add(Node.of(
                    Form.INITIALIZE,
                    offset,
                    "",
                    expression(parameters.get(i)),
                    Node.of(Form.ARGUMENT, offset, "").with(i)));
        }
        parts.addAll(statements(function.getBody().getStatements()));
        parts.stream().filter(part -> part.is(Form.DECLARE)).map(Node::text).forEach(hoisted::remove);
        parts.addAll(0, hoisted.values());
        hoisted = outer;
        return Node.of(Form.FUNCTION, offset, "", Node.of(Form.BLOCK, offset, parts));
    }

    private Node block(@Nullable Block block) {
        return block == null
                ? Node.of(Form.BLOCK, 0, "")
                : Node.of(Form.BLOCK, block.getStart(), statements(block.getStatements()));
    }

    private List<Node> statements(List<Statement> statements) {
        List<Node> nodes = new ArrayList<>();
        statements.forEach(statement -> nodes.addAll(
                statement instanceof VarNode declaration ? declaration(declaration) : List.of(statement(statement))));
        return nodes;
    }

    private List<Node> declaration(VarNode declaration) {
        Node name = expression(declaration.getName());
        Node declare = Node.of(Form.DECLARE, name.offset(), name.text());
        Node value = expression(declaration.getInit());
        if (!declaration.isBlockScoped() && !declaration.isFunctionDeclaration()) {
            hoisted.putIfAbsent(name.text(), declare.with("var"));
            return declaration.hasInit() ? List.of(Node.of(Form.ASSIGN, name.offset(), "", name, value)) : List.of();
        }
        declare = declare.with(declaration.isConst() ? "const" : "let");
        boolean later = !declaration.hasInit() && (declaration.isConst() || declaration.isDestructuring());
        return later ? List.of(declare) : List.of(declare, Node.of(Form.INITIALIZE, name.offset(), "", name, value));
    }

    private Node statement(Statement statement) {
        int at = statement.getStart();
        if (statement instanceof ExpressionStatement evaluated) {
            return expression(evaluated.getExpression());
        } else if (statement instanceof BlockStatement inner) {
            return block(inner.getBlock());
        } else if (statement instanceof IfNode branch) {
            return Node.of(
                    Form.IF, at, "", expression(branch.getTest()), block(branch.getPass()), block(branch.getFail()));
        } else if (statement instanceof ReturnNode exit) {
            return Node.of(Form.RETURN, at, "", expression(exit.getExpression()));
        } else if (statement instanceof ThrowNode failure) {
            return Node.of(Form.THROW, at, "", expression(failure.getExpression()));
        } else if (statement instanceof JumpStatement jump) {
            return Node.of(
                    jump instanceof BreakNode ? Form.BREAK : Form.CONTINUE,
                    at,
                    Objects.requireNonNullElse(jump.getLabelName(), ""));
        } else if (statement instanceof LabelNode labeled) {
            return Node.of(Form.LABELED, at, labeled.getLabelName(), block(labeled.getBody()));
        } else if (statement instanceof WhileNode loop) {
            return Node.of(Form.LOOP, at, "", expression(loop.getTest()), expression(null), block(loop.getBody()))
                    .flagged(loop.isDoWhile());
        } else if (statement instanceof ForNode loop) {
            return loop(loop);
        } else if (statement instanceof SwitchNode choice) {
            return cases(choice);
        } else if (statement instanceof TryNode attempt) {
            return Node.of(
                    Form.TRY, at, "", block(attempt.getBody()), handler(attempt), block(attempt.getFinallyBody()));
        }
        return Node.of(Form.BLOCK, at, ""); // An empty statement, or "debugger".
    }

    private Node loop(ForNode loop) {
        int at = loop.getStart();
        if (loop.isForInOrOf()) {
            boolean declares =
                    DECLARING_LOOP.matcher(source).region(at, source.length()).lookingAt();
            Node target = expression(loop.getInit());
            Node each = Node.of(
                    Form.FOR_EACH,
                    at,
                    loop.isForIn() ? "in" : "of",
                    target,
                    expression(loop.getModify()),
                    block(loop.getBody()));
            return declares ? declaring(target, each.flagged(true)) : each;
        }
        boolean endless = loop.getTest() == null || loop.getTest().getExpression() == null;
        Node test = endless ? Node.literal(at, true) : expression(loop.getTest());
        return Node.of(
                Form.BLOCK,
                at,
                "",
                expression(loop.getInit()),
                Node.of(Form.LOOP, at, "", test, expression(loop.getModify()), block(loop.getBody())));
    }

    /** All cases share one block, so what any declares is declared around them too. */
    private Node cases(SwitchNode choice) {
        List<Node> parts = new ArrayList<>(List.of(expression(choice.getExpression())));
        List<Node> block = new ArrayList<>();
        for (CaseNode branch : choice.getCases()) {
            List<Node> statements = statements(branch.getStatements());
            statements.stream().filter(statement -> statement.is(Form.DECLARE)).forEach(block::add);
            statements.add(0, expression(branch.getTest()));
            parts.add(Node.of(Form.CASE, branch.getStart(), statements).flagged(branch.getTest() == null));
        }
        block.add(Node.of(Form.SWITCH, choice.getStart(), parts));
        return Node.of(Form.BLOCK, choice.getStart(), block);
    }

    /** A handler declares what it caught, with an unknown value. Without one, the failure goes on. */
    private Node handler(TryNode attempt) {
        int at = attempt.getStart();
        if (attempt.getCatches().isEmpty()) {
            return Node.of(Form.THROW, at, "", expression(null));
        }
        CatchNode handler = attempt.getCatches().get(0);
        Node target = expression(
                handler.getDestructuringPattern() == null ? handler.getException() : handler.getDestructuringPattern());
        return declaring(
                target,
                Node.of(Form.INITIALIZE, at, "", target, Node.of(Form.OPAQUE, at, "'catch'")),
                block(handler.getBody()));
    }

    /** A block that declares the names of a target. */
    private static Node declaring(Node target, Node... statements) {
        Stream<Node> declarations = target.targets()
                .map(name -> Node.of(Form.DECLARE, target.offset(), name).with("let"));
        return Node.of(
                Form.BLOCK,
                target.offset(),
                Stream.concat(declarations, Stream.of(statements)).toList());
    }

    /** One that is left out is undefined. */
    private Node expression(@Nullable Expression expression) {
        if (expression == null) {
            return Node.literal(0, Undefined.VALUE);
        }
        int at = expression.getStartWithoutParens();
        if (expression instanceof JoinPredecessorExpression wrapper) {
            return expression(wrapper.getExpression());
        } else if (expression instanceof IdentNode name) {
            return name.isThis() || name.isMetaProperty()
                    ? Node.of(Form.OPAQUE, at, "'" + name.getName() + "'")
                    : Node.of(Form.NAME, at, name.getName());
        } else if (expression instanceof LiteralNode<?> literal) {
            return literal(literal, at);
        } else if (expression instanceof OptionalExpression link) {
            return link.isOptionalChain() ? Node.of(Form.CHAIN, at, "", link(link)) : link(link);
        } else if (expression instanceof BinaryNode binary) {
            return binary(binary);
        } else if (expression instanceof UnaryNode unary) {
            return unary(unary, at);
        } else if (expression instanceof TernaryNode choice) {
            return Node.of(
                    Form.CONDITIONAL,
                    at,
                    "",
                    expression(choice.getTest()),
                    expression(choice.getTrueExpression()),
                    expression(choice.getFalseExpression()));
        } else if (expression instanceof ObjectNode object) {
            boolean plain =
                    object.getElements().stream().noneMatch(property -> property.isAccessor() || property.isProto());
            return plain
                    ? Node.of(
                            Form.OBJECT,
                            at,
                            object.getElements().stream().map(this::property).toList())
                    : opaque(object, "a getter, a setter or a prototype");
        } else if (expression instanceof TemplateLiteralNode.UntaggedTemplateLiteralNode template) {
            return Node.of(
                    Form.TEMPLATE,
                    at,
                    template.getExpressions().stream().map(this::expression).toList());
        } else if (expression instanceof FunctionNode function) {
            return function(function);
        } else if (expression instanceof ParameterNode parameter) {
            return Node.of(Form.ARGUMENT, at, "").with(parameter.getIndex()).flagged(parameter.isRestParameter());
        }
        return opaque(expression, expression instanceof ClassNode ? "a class" : "a tagged template");
    }

    private Node literal(LiteralNode<?> literal, int at) {
        Object value = literal.getObject();
        if (literal.isArray()) {
            return Node.of(
                    Form.ARRAY,
                    at,
                    literal.getElementExpressions().stream()
                            .map(element -> element == null
                                    ? Node.of(Form.OPAQUE, at, "an array with a hole")
                                    : expression(element))
                            .toList());
        } else if (value instanceof Lexer.RegexToken regex) {
            return Node.of(Form.REGEX, at, regex.getExpression()).with(regex.getOptions());
        } else if (value instanceof Number number && !(value instanceof BigInteger)) {
            return Node.literal(at, number.doubleValue());
        }
        return Node.literal(at, literal.isString() ? literal.getString() : value);
    }

    /** A member or a call, whose base may be part of the same optional chain. */
    private Node link(OptionalExpression link) {
        Expression inner = link instanceof CallNode call ? call.getFunction() : ((BaseNode) link).getBase();
        Node base = inner instanceof OptionalExpression earlier && !inner.isParenthesized()
                ? link(earlier)
                : expression(inner);
        int at = link.getStartWithoutParens();
        if (link instanceof CallNode call) {
            return Node.of(
                            Form.CALL,
                            at,
                            Stream.concat(
                                            Stream.of(base),
                                            call.getArgs().stream().map(this::expression))
                                    .toList())
                    .flagged(link.isOptional());
        }
        Node key = link instanceof AccessNode access
                ? Node.literal(
                        Math.max(
                                at,
                                link.getFinishWithoutParens()
                                        - access.getProperty().length()),
                        access.getProperty())
                : expression(((IndexNode) link).getIndex());
        return Node.of(Form.MEMBER, at, "", base, key).flagged(link.isOptional());
    }

    private Node binary(BinaryNode binary) {
        int at = Token.descPosition(binary.getToken());
        String symbol = Objects.requireNonNullElse(binary.tokenType().getName(), "");
        Node[] operands = {expression(binary.getLhs()), expression(binary.getRhs())};
        if (binary.isTokenType(TokenType.ASSIGN_INIT)) {
            return Node.of(Form.INITIALIZE, at, "", operands);
        } else if (binary.isAssignment()) {
            return Node.of(Form.ASSIGN, at, symbol.substring(0, symbol.length() - 1), operands);
        }
        return Node.of(
                binary.isLogical() ? Form.LOGICAL : symbol.equals(",") ? Form.SEQUENCE : Form.BINARY,
                at,
                symbol,
                operands);
    }

    private Node unary(UnaryNode unary, int at) {
        Node operand = expression(unary.getExpression());
        return switch (unary.tokenType()) {
            case NEW -> Node.of(Form.NEW, at, operand.parts());
            case NAMEDEVALUATION -> operand;
            case SPREAD_ARGUMENT, SPREAD_ARRAY, SPREAD_OBJECT -> Node.of(Form.SPREAD, at, "", operand);
            case INCPREFIX, DECPREFIX ->
                Node.of(Form.UPDATE, at, unary.isTokenType(TokenType.INCPREFIX) ? "+" : "-", operand);
            case INCPOSTFIX, DECPOSTFIX ->
                Node.of(Form.UPDATE, at, unary.isTokenType(TokenType.INCPOSTFIX) ? "+" : "-", operand)
                        .flagged(true);
            case NOT, ADD, SUB, BIT_NOT, TYPEOF, VOID, DELETE ->
                Node.of(Form.UNARY, at, unary.tokenType().getName(), operand);
            default -> Node.of(Form.OPAQUE, at, "'await' or 'yield'", operand);
        };
    }

    private Node property(PropertyNode property) {
        if (property.isRest()) {
            return expression(property.getKey());
        }
        int at = property.getKey().getStart();
        Node key = !property.isComputed() && property.getKey() instanceof IdentNode name
                ? Node.literal(at, name.getName())
                : expression(property.getKey());
        return Node.of(Form.PROPERTY, at, "", key, expression(property.getValue()));
    }

    /** Keeps of a construct only the expressions in it, for the names that they mention. */
    private Node opaque(Expression construct, String description) {
        List<Node> parts = new ArrayList<>();
        construct.accept(new NodeVisitor<>(new LexicalContext()) {
            @Override
            protected boolean enterDefault(com.oracle.js.parser.ir.Node node) {
                boolean part = !node.equals(construct) && node instanceof Expression;
                if (part) {
                    parts.add(expression((Expression) node));
                }
                return !part;
            }
        });
        return new Node(Form.OPAQUE, construct.getStart(), description, null, false, parts);
    }
}
