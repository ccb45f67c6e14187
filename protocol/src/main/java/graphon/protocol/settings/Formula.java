package graphon.protocol.settings;

import graphon.numerics.InputException;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import net.objecthunter.exp4j.Expression;
import net.objecthunter.exp4j.ExpressionBuilder;
import net.objecthunter.exp4j.operator.Operator;

/** Arithmetic in a few named variables. It can do nothing else. A comparison gives 1 or 0. */
public final class Formula {
    private static final int LONGEST = 2000;
    private static final int COMPARISON = Operator.PRECEDENCE_ADDITION - 1;

    private final Expression expression;
    private final String[] variables;

    private Formula(Expression expression, String[] variables) {
        this.expression = expression;
        this.variables = variables;
    }

    /** The name is the setting's, for messages. */
    public static Formula of(String name, String text, String... variables) {
        if (text.length() > LONGEST) {
            throw new InputException("The formula for " + name + " is longer than " + LONGEST + " characters.");
        }
        try {
            Expression expression = new ExpressionBuilder(text)
                    .variables(variables)
                    .functions(function("min", Math::min), function("max", Math::max))
                    .operator(
                            operator("<", COMPARISON, (a, b) -> a < b ? 1 : 0),
                            operator("<=", COMPARISON, (a, b) -> a <= b ? 1 : 0),
                            operator(">", COMPARISON, (a, b) -> a > b ? 1 : 0),
                            operator(">=", COMPARISON, (a, b) -> a >= b ? 1 : 0))
                    .build();
            Formula formula = new Formula(expression, variables);
            // Only an evaluation finds a missing operand.
            formula.at(DoubleStream.generate(() -> 0.37).limit(variables.length).toArray());
            return formula;
        } catch (RuntimeException e) {
            throw new InputException(
                    "Cannot read the formula " + name + " = \"" + text + "\": "
                            + Objects.requireNonNullElse(e.getMessage(), "its brackets do not match")
                                    .replaceFirst("\\.$", "")
                            + ". Its variables are " + String.join(", ", variables) + ".",
                    e);
        }
    }

    /** Not a number where the formula is not defined. */
    public synchronized double at(double... values) {
        for (int k = 0; k < values.length; k++) {
            expression.setVariable(variables[k], values[k]);
        }
        try {
            return expression.evaluate();
        } catch (ArithmeticException divisionByZero) {
            return Double.NaN;
        }
    }

    private static net.objecthunter.exp4j.function.Function function(String name, DoubleBinaryOperator body) {
        return new net.objecthunter.exp4j.function.Function(name, 2) {
            @Override
            public double apply(double... arguments) {
                return body.applyAsDouble(arguments[0], arguments[1]);
            }
        };
    }

    private static Operator operator(String symbol, int precedence, DoubleBinaryOperator body) {
        return new Operator(symbol, 2, true, precedence) {
            @Override
            public double apply(double... arguments) {
                return body.applyAsDouble(arguments[0], arguments[1]);
            }
        };
    }
}
