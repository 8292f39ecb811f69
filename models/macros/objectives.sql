-- Whether a value is beyond a limit by more than the rounding error of a unit conversion.
create macro is_over(value, ceiling) as value > ceiling + abs(ceiling) * 1e-9;

create macro is_under(value, floor) as value < floor - abs(floor) * 1e-9;

-- 'passed' or 'failed'; or 'censored' when the range that a < or > allows holds both passing and failing values.
create macro objective_outcome(value, censor, objective_min, objective_max) as
    case
        when censor is null then case when is_under(value, objective_min) or is_over(value, objective_max) then 'failed' else 'passed' end
        when value is null then 'censored'
        when censor = '<' and not is_over(value, objective_min) and objective_min > 0 then 'failed'
        when censor = '<' and (objective_min > 0 or is_over(value, objective_max)) then 'censored'
        when censor = '>' and not is_under(value, objective_max) then 'failed'
        when censor = '>' and (objective_max is not null or is_under(value, objective_min)) then 'censored'
        else 'passed'
    end;

-- How far a failed result is from its objective, as the CCME index measures it. The ceiling stands in for a division by zero.
create macro excursion(value, objective_min, objective_max, ceiling) as
    case
        when value <= objective_min then case when value > 0 then least(objective_min / value - 1, ceiling) else ceiling end
        when value >= objective_max then case when objective_max > 0 then value / objective_max - 1 else ceiling end
        else 0
    end;
