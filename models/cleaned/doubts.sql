-- Gathers the rules in doubted/. Each gives a result_id and a doubt, and may give an explanation for the reviewer.
-- A doubted result is kept, but is not usable while any of its doubts is open.
-- Several doubts of one result are shown in the order of seeds/suggested_decisions.csv, and then by name.
with doubts as not materialized (
    {{ gather('doubted', 'doubt') }}
),

-- One number for each doubt: to choose among texts takes memory that can't spill.
positions as (
    select doubt, coalesce(listed.rowid, 500 + row_number() over (order by doubt))::integer as position
    from (select distinct doubt from doubts)
    left join seeds.suggested_decisions as listed on doubt = listed.code
),

named as (
    select result_id, doubt, coalesce(finding, doubt) as finding, explanation, check_id, position
    from doubts
    left join positions using (doubt)
)

select
    named.*,
    not is_settled(finding, reviewed.settled)
        and (doubt <> 'suspected_fill' or {{ var('exclude_suspected_fills') | literal }}) as is_open
from named
left join (from cleaned.reviewed_results where is_applied) as reviewed using (result_id)
