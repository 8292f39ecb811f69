-- Each formula as steps for formula_value(), with every operation after its operands: 2 * ph becomes [2, ph, *].
-- The text is only ever read as data. One that is not a formula stops the build.
with tokens as materialized (
    select * from staging.formula_tokens
),

-- An operation is done just before the next one that binds no tighter. Powers are taken from the right.
placed as (
    select
        own.*,
        case when own.kind = 'n' then own.position else (
            select coalesce(min(later.position), 1e9)
            from tokens as later
            where later.objective_id = own.objective_id
                and later.position > own.position
                and later.kind in ('+', ',')
                and later.priority <= own.priority - (own.token = '^')::integer
        ) end as done_at
    from tokens as own
),

calls as (
    select calls.objective_id, calls.token, calls.operands, count(commas.position) as commas
    from placed as calls
    left join tokens as commas
        on calls.objective_id = commas.objective_id
        and commas.kind = ','
        and commas.depth = calls.depth + 1
        and commas.position between calls.position and calls.done_at
    where calls.kind = 'f'
    group by calls.objective_id, calls.position, calls.token, calls.operands
),

formulas as (
    select
        objective_id,
        list(token order by done_at, position desc) filter (kind in ('n', '+', '-', 'f')) as steps,
        case
            when bool_or(kind is null) then format(
                '"{}" is not a number, hardness, ph, temperature, exp, ln, log10, min, max, if, or + - * / ^ < <= > >=',
                arg_min(token, position) filter (kind is null)
            )
            when min(depth) < 0 or arg_max(depth, position) <> 0 then 'its brackets do not pair up'
            when not regexp_full_match(string_agg(kind, '' order by position), '(-|f?\()*n\)*([+,](-|f?\()*n\)*)*')
                then 'a number or a sign is missing. Write every multiplication with *'
            when count(*) filter (kind = ',') <> coalesce(sum(operands - 1) filter (kind = 'f'), 0)
                or objective_id in (select objective_id from calls where commas <> operands - 1)
                then 'exp, ln and log10 take one value, min and max two, and if three. Decimals take a point'
        end as problem
    from placed
    group by objective_id
)

select objective_id, formulas.steps
from formulas
inner join staging.written_objectives as written using (objective_id)
where case
    when formulas.problem is null then true
    else objective_error(objective_id, written.parameter_code, format(
        'the formula "{}" can''t be read: {}', coalesce(written.min_formula, written.max_formula), formulas.problem
    ))
end
