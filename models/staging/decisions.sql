-- The review decisions, checked and typed. A blank location, parameter, date, value or file matches any.
with typed as (
    select
        written as written,
        lower(tidy_text(decision)) as decision,
        location_name(location) as written_location,
        lower(tidy_text(parameter_code)) as parameter_code,
        try_strptime(tidy_text(from_date), '%Y-%m-%d')::date as from_date,
        try_strptime(tidy_text(to_date), '%Y-%m-%d')::date as to_date,
        decision_number(value) as value,
        decision_number(corrected_value) as corrected_value,
        decision_number(factor) as factor,
        tidy_text(decided_by) as decided_by,
        try_strptime(tidy_text(decided_on), '%Y-%m-%d')::date as decided_on,
        tidy_text(reason) as reason,
        tidy_text(source_file) as source_file
    from seeds.review_decisions as written
),

checked as (
    select
        *,
        case
            when decision is null or decision not in ('accept', 'reject', 'correct', 'fill_gap')
                then 'decision must be accept, reject, correct or fill_gap'
            when parameter_code not in (select parameter_code from staging.parameters)
                then 'parameter_code is not in seeds/known_parameters.csv, nor in any file'
            when tidy_text(written.from_date) is not null and coalesce(year(from_date), 0) < 1000
                or tidy_text(written.to_date) is not null and coalesce(year(to_date), 0) < 1000
                or tidy_text(written.decided_on) is not null and coalesce(year(decided_on), 0) < 1000
                then 'dates must be written like 2024-01-31'
            when from_date > to_date then 'from_date is after to_date'
            when tidy_text(written.value) is not null and value is null
                or tidy_text(written.corrected_value) is not null and corrected_value is null
                or tidy_text(written.factor) is not null and factor is null
                then 'numbers must be written like 1250.5'
            when decided_by is null or decided_on is null or reason is null
                then 'decided_by, decided_on and reason must all be filled in'
            when coalesce(written_location, parameter_code, from_date::varchar, to_date::varchar, source_file) is null
                then 'it must name a location, a parameter, dates or a source_file'
            when decision <> 'correct' and coalesce(corrected_value, factor) is not null
                then 'only a correction takes a corrected_value or a factor'
            when decision = 'correct' and (parameter_code is null or (corrected_value is null) = (factor is null))
                then 'a correction needs a parameter_code, and either a corrected_value or a factor'
            when corrected_value is not null and value is null
                and (written_location is null or not coalesce(from_date = to_date, false))
                then 'a corrected_value needs the value that it replaces, or a location and a single date'
        end as fault
    from typed
)

select
    (row_number() over (order by decided_on, written))::integer as decision_id,
    coalesce(names.location, checked.written_location) as location,
    checked.* exclude (written, written_location, fault)
from checked
left join staging.place_names as names on checked.written_location = names.other_name
where case
    when fault is null then true
    else error(
        'input: seeds/review_decisions.csv: in the row "'
        || concat_ws(',', written.decision, written.location, written.parameter_code, written.from_date, written.to_date)
        || '", ' || fault || '.'
    )
end
