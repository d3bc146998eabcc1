package dev.cannery.codegen.internal.check.js.syntax;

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
import dev.cannery.internal.function.js.Undefined;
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
    private Map<String, ScriptNode> hoisted = new LinkedHashMap<>();

    private ScriptParser(String source) {
        this.source = source;
    }

    /**
     * The script as a {@link NodeKind#FUNCTION}.
     *
     * @throws ScriptException for a syntax error
     */
    public static ScriptNode parse(String source) {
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

    private ScriptNode function(FunctionNode function) {
        ScriptNode node = body(function);
        String obstacle = function.isAsync() || function.isGenerator()
                ? "an async function or a generator"
                : function.usesThis() || function.needsArguments() || function.usesNewTarget()
                        ? "a function that uses 'this' or 'arguments'"
                        : function.isNamedFunctionExpression()
                                        && node.all().anyMatch(part -> part.isName(function.getName()))
                                ? "a recursive function"
                                : node.all().anyMatch(part -> part.is(NodeKind.ARGUMENT) && part.flag())
                                        ? "a rest parameter"
                                        : "";
        return obstacle.isEmpty() ? node : ScriptNode.of(NodeKind.OPAQUE, node.offset(), obstacle, node);
    }

    /** The parser has already turned parameters with defaults or patterns into statements. */
    private ScriptNode body(FunctionNode function) {
        Map<String, ScriptNode> outer = hoisted;
        hoisted = new LinkedHashMap<>();
        int offset = function.getStart();
        List<ScriptNode> parts = new ArrayList<>();
        List<IdentNode> parameters = function.hasSimpleParameterList() ? function.getParameters() : List.of();
        for (int i = 0; i < parameters.size(); i++) {
            parts.add(ScriptNode.of(NodeKind.DECLARE, offset, parameters.get(i).getName())
                    .with("let"));
            parts.add(ScriptNode.of(
                    NodeKind.INITIALIZE,
                    offset,
                    "",
                    expression(parameters.get(i)),
                    ScriptNode.of(NodeKind.ARGUMENT, offset, "").with(i)));
        }
        parts.addAll(statements(function.getBody().getStatements()));
        parts.stream()
                .filter(part -> part.is(NodeKind.DECLARE))
                .map(ScriptNode::text)
                .forEach(hoisted::remove);
        parts.addAll(0, hoisted.values());
        hoisted = outer;
        return ScriptNode.of(NodeKind.FUNCTION, offset, "", ScriptNode.of(NodeKind.BLOCK, offset, parts));
    }

    private ScriptNode block(@Nullable Block block) {
        return block == null
                ? ScriptNode.of(NodeKind.BLOCK, 0, "")
                : ScriptNode.of(NodeKind.BLOCK, block.getStart(), statements(block.getStatements()));
    }

    private List<ScriptNode> statements(List<Statement> statements) {
        List<ScriptNode> nodes = new ArrayList<>();
        statements.forEach(statement -> nodes.addAll(
                statement instanceof VarNode declaration ? declaration(declaration) : List.of(statement(statement))));
        return nodes;
    }

    private List<ScriptNode> declaration(VarNode declaration) {
        ScriptNode name = expression(declaration.getName());
        ScriptNode declare = ScriptNode.of(NodeKind.DECLARE, name.offset(), name.text());
        ScriptNode value = expression(declaration.getInit());
        if (!declaration.isBlockScoped() && !declaration.isFunctionDeclaration()) {
            hoisted.putIfAbsent(name.text(), declare.with("var"));
            return declaration.hasInit()
                    ? List.of(ScriptNode.of(NodeKind.ASSIGN, name.offset(), "", name, value))
                    : List.of();
        }
        declare = declare.with(declaration.isConst() ? "const" : "let");
        boolean later = !declaration.hasInit() && (declaration.isConst() || declaration.isDestructuring());
        return later
                ? List.of(declare)
                : List.of(declare, ScriptNode.of(NodeKind.INITIALIZE, name.offset(), "", name, value));
    }

    private ScriptNode statement(Statement statement) {
        int at = statement.getStart();
        if (statement instanceof ExpressionStatement evaluated) {
            return expression(evaluated.getExpression());
        } else if (statement instanceof BlockStatement inner) {
            return block(inner.getBlock());
        } else if (statement instanceof IfNode branch) {
            return ScriptNode.of(
                    NodeKind.IF,
                    at,
                    "",
                    expression(branch.getTest()),
                    block(branch.getPass()),
                    block(branch.getFail()));
        } else if (statement instanceof ReturnNode exit) {
            return ScriptNode.of(NodeKind.RETURN, at, "", expression(exit.getExpression()));
        } else if (statement instanceof ThrowNode failure) {
            return ScriptNode.of(NodeKind.THROW, at, "", expression(failure.getExpression()));
        } else if (statement instanceof JumpStatement jump) {
            return ScriptNode.of(
                    jump instanceof BreakNode ? NodeKind.BREAK : NodeKind.CONTINUE,
                    at,
                    Objects.requireNonNullElse(jump.getLabelName(), ""));
        } else if (statement instanceof LabelNode labeled) {
            return ScriptNode.of(NodeKind.LABELED, at, labeled.getLabelName(), block(labeled.getBody()));
        } else if (statement instanceof WhileNode loop) {
            return ScriptNode.of(
                            NodeKind.LOOP, at, "", expression(loop.getTest()), expression(null), block(loop.getBody()))
                    .flagged(loop.isDoWhile());
        } else if (statement instanceof ForNode loop) {
            return loop(loop);
        } else if (statement instanceof SwitchNode choice) {
            return cases(choice);
        } else if (statement instanceof TryNode attempt) {
            return ScriptNode.of(
                    NodeKind.TRY, at, "", block(attempt.getBody()), handler(attempt), block(attempt.getFinallyBody()));
        }
        return ScriptNode.of(NodeKind.BLOCK, at, ""); // An empty statement, or "debugger".
    }

    private ScriptNode loop(ForNode loop) {
        int at = loop.getStart();
        if (loop.isForInOrOf()) {
            boolean declares =
                    DECLARING_LOOP.matcher(source).region(at, source.length()).lookingAt();
            ScriptNode target = expression(loop.getInit());
            ScriptNode each = ScriptNode.of(
                    NodeKind.FOR_EACH,
                    at,
                    loop.isForIn() ? "in" : "of",
                    target,
                    expression(loop.getModify()),
                    block(loop.getBody()));
            return declares ? declaring(target, each.flagged(true)) : each;
        }
        boolean endless = loop.getTest() == null || loop.getTest().getExpression() == null;
        ScriptNode test = endless ? ScriptNode.literal(at, true) : expression(loop.getTest());
        return ScriptNode.of(
                NodeKind.BLOCK,
                at,
                "",
                expression(loop.getInit()),
                ScriptNode.of(NodeKind.LOOP, at, "", test, expression(loop.getModify()), block(loop.getBody())));
    }

    /** All cases share one block, so what any declares is declared around them too. */
    private ScriptNode cases(SwitchNode choice) {
        List<ScriptNode> parts = new ArrayList<>(List.of(expression(choice.getExpression())));
        List<ScriptNode> block = new ArrayList<>();
        for (CaseNode branch : choice.getCases()) {
            List<ScriptNode> statements = statements(branch.getStatements());
            statements.stream()
                    .filter(statement -> statement.is(NodeKind.DECLARE))
                    .forEach(block::add);
            statements.add(0, expression(branch.getTest()));
            parts.add(
                    ScriptNode.of(NodeKind.CASE, branch.getStart(), statements).flagged(branch.getTest() == null));
        }
        block.add(ScriptNode.of(NodeKind.SWITCH, choice.getStart(), parts));
        return ScriptNode.of(NodeKind.BLOCK, choice.getStart(), block);
    }

    /** A handler declares what it caught, with an unknown value. Without one, the failure goes on. */
    private ScriptNode handler(TryNode attempt) {
        int at = attempt.getStart();
        if (attempt.getCatches().isEmpty()) {
            return ScriptNode.of(NodeKind.THROW, at, "", expression(null));
        }
        CatchNode handler = attempt.getCatches().get(0);
        ScriptNode target = expression(
                handler.getDestructuringPattern() == null ? handler.getException() : handler.getDestructuringPattern());
        return declaring(
                target,
                ScriptNode.of(NodeKind.INITIALIZE, at, "", target, ScriptNode.of(NodeKind.OPAQUE, at, "'catch'")),
                block(handler.getBody()));
    }

    /** A block that declares the names of a target. */
    private static ScriptNode declaring(ScriptNode target, ScriptNode... statements) {
        Stream<ScriptNode> declarations = target.targets()
                .map(name ->
                        ScriptNode.of(NodeKind.DECLARE, target.offset(), name).with("let"));
        return ScriptNode.of(
                NodeKind.BLOCK,
                target.offset(),
                Stream.concat(declarations, Stream.of(statements)).toList());
    }

    /** One that is left out is undefined. */
    private ScriptNode expression(@Nullable Expression expression) {
        if (expression == null) {
            return ScriptNode.literal(0, Undefined.VALUE);
        }
        int at = expression.getStartWithoutParens();
        if (expression instanceof JoinPredecessorExpression wrapper) {
            return expression(wrapper.getExpression());
        } else if (expression instanceof IdentNode name) {
            return name.isThis() || name.isMetaProperty()
                    ? ScriptNode.of(NodeKind.OPAQUE, at, "'" + name.getName() + "'")
                    : ScriptNode.of(NodeKind.NAME, at, name.getName());
        } else if (expression instanceof LiteralNode<?> literal) {
            return literal(literal, at);
        } else if (expression instanceof OptionalExpression link) {
            return link.isOptionalChain() ? ScriptNode.of(NodeKind.CHAIN, at, "", link(link)) : link(link);
        } else if (expression instanceof BinaryNode binary) {
            return binary(binary);
        } else if (expression instanceof UnaryNode unary) {
            return unary(unary, at);
        } else if (expression instanceof TernaryNode choice) {
            return ScriptNode.of(
                    NodeKind.CONDITIONAL,
                    at,
                    "",
                    expression(choice.getTest()),
                    expression(choice.getTrueExpression()),
                    expression(choice.getFalseExpression()));
        } else if (expression instanceof ObjectNode object) {
            boolean plain =
                    object.getElements().stream().noneMatch(property -> property.isAccessor() || property.isProto());
            return plain
                    ? ScriptNode.of(
                            NodeKind.OBJECT,
                            at,
                            object.getElements().stream().map(this::property).toList())
                    : opaque(object, "a getter, a setter or a prototype");
        } else if (expression instanceof TemplateLiteralNode.UntaggedTemplateLiteralNode template) {
            return ScriptNode.of(
                    NodeKind.TEMPLATE,
                    at,
                    template.getExpressions().stream().map(this::expression).toList());
        } else if (expression instanceof FunctionNode function) {
            return function(function);
        } else if (expression instanceof ParameterNode parameter) {
            return ScriptNode.of(NodeKind.ARGUMENT, at, "")
                    .with(parameter.getIndex())
                    .flagged(parameter.isRestParameter());
        }
        return opaque(expression, expression instanceof ClassNode ? "a class" : "a tagged template");
    }

    private ScriptNode literal(LiteralNode<?> literal, int at) {
        Object value = literal.getObject();
        if (literal.isArray()) {
            return ScriptNode.of(
                    NodeKind.ARRAY,
                    at,
                    literal.getElementExpressions().stream()
                            .map(element -> element == null
                                    ? ScriptNode.of(NodeKind.OPAQUE, at, "an array with a hole")
                                    : expression(element))
                            .toList());
        } else if (value instanceof Lexer.RegexToken regex) {
            return ScriptNode.of(NodeKind.REGEX, at, regex.getExpression()).with(regex.getOptions());
        } else if (value instanceof Number number && !(value instanceof BigInteger)) {
            return ScriptNode.literal(at, number.doubleValue());
        }
        return ScriptNode.literal(at, literal.isString() ? literal.getString() : value);
    }

    /** A member or a call, whose base may be part of the same optional chain. */
    private ScriptNode link(OptionalExpression link) {
        Expression inner = link instanceof CallNode call ? call.getFunction() : ((BaseNode) link).getBase();
        ScriptNode base = inner instanceof OptionalExpression earlier && !inner.isParenthesized()
                ? link(earlier)
                : expression(inner);
        int at = link.getStartWithoutParens();
        if (link instanceof CallNode call) {
            return ScriptNode.of(
                            NodeKind.CALL,
                            at,
                            Stream.concat(
                                            Stream.of(base),
                                            call.getArgs().stream().map(this::expression))
                                    .toList())
                    .flagged(link.isOptional());
        }
        ScriptNode key = link instanceof AccessNode access
                ? ScriptNode.literal(
                        Math.max(
                                at,
                                link.getFinishWithoutParens()
                                        - access.getProperty().length()),
                        access.getProperty())
                : expression(((IndexNode) link).getIndex());
        return ScriptNode.of(NodeKind.MEMBER, at, "", base, key).flagged(link.isOptional());
    }

    private ScriptNode binary(BinaryNode binary) {
        int at = Token.descPosition(binary.getToken());
        String symbol = Objects.requireNonNullElse(binary.tokenType().getName(), "");
        ScriptNode[] operands = {expression(binary.getLhs()), expression(binary.getRhs())};
        if (binary.isTokenType(TokenType.ASSIGN_INIT)) {
            return ScriptNode.of(NodeKind.INITIALIZE, at, "", operands);
        } else if (binary.isAssignment()) {
            return ScriptNode.of(NodeKind.ASSIGN, at, symbol.substring(0, symbol.length() - 1), operands);
        }
        return ScriptNode.of(
                binary.isLogical() ? NodeKind.LOGICAL : symbol.equals(",") ? NodeKind.SEQUENCE : NodeKind.BINARY,
                at,
                symbol,
                operands);
    }

    private ScriptNode unary(UnaryNode unary, int at) {
        ScriptNode operand = expression(unary.getExpression());
        return switch (unary.tokenType()) {
            case NEW -> ScriptNode.of(NodeKind.NEW, at, operand.parts());
            case NAMEDEVALUATION -> operand;
            case SPREAD_ARGUMENT, SPREAD_ARRAY, SPREAD_OBJECT -> ScriptNode.of(NodeKind.SPREAD, at, "", operand);
            case INCPREFIX, DECPREFIX ->
                ScriptNode.of(NodeKind.UPDATE, at, unary.isTokenType(TokenType.INCPREFIX) ? "+" : "-", operand);
            case INCPOSTFIX, DECPOSTFIX ->
                ScriptNode.of(NodeKind.UPDATE, at, unary.isTokenType(TokenType.INCPOSTFIX) ? "+" : "-", operand)
                        .flagged(true);
            case NOT, ADD, SUB, BIT_NOT, TYPEOF, VOID, DELETE ->
                ScriptNode.of(NodeKind.UNARY, at, unary.tokenType().getName(), operand);
            default -> ScriptNode.of(NodeKind.OPAQUE, at, "'await' or 'yield'", operand);
        };
    }

    private ScriptNode property(PropertyNode property) {
        if (property.isRest()) {
            return expression(property.getKey());
        }
        int at = property.getKey().getStart();
        ScriptNode key = !property.isComputed() && property.getKey() instanceof IdentNode name
                ? ScriptNode.literal(at, name.getName())
                : expression(property.getKey());
        return ScriptNode.of(NodeKind.PROPERTY, at, "", key, expression(property.getValue()));
    }

    /** Keeps of a construct only the expressions in it, for the names that they mention. */
    private ScriptNode opaque(Expression construct, String description) {
        List<ScriptNode> parts = new ArrayList<>();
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
        return new ScriptNode(NodeKind.OPAQUE, construct.getStart(), description, null, false, parts);
    }
}
