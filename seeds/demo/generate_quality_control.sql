-- Makes quality_control.csv: a synthetic blank, replicate and standard for some of the visits in monitoring.csv.
with visits as (
    select *
    from read_csv('seeds/demo/monitoring.csv', all_varchar = true)
    where "Site" = 'Demo Cedar Farm' and "Date" >= '2023' and month("Date"::date) % 3 = 0
),

samples as (
    select *, ('0x' || left(md5('wqrun:' || "Date" || parameter), 8))::bigint / 2 ** 31 - 1 as noise
    from (
        select "Site", "Date", 'Ammonia as N' as parameter, "Ammonia (mg/L as N)"::double as value, 0.015 as lowest
        from visits
        union all
        select "Site", "Date", 'Orthophosphate as P', "Orthophosphate (mg/L as P)"::double, 0.005
        from visits
    )
)

select
    "Site",
    "Date",
    kind as "Sample Type",
    parameter as "Parameter",
    case
        when kind = 'Field Blank' and "Date" like '2023-09%' and parameter = 'Ammonia as N' then '0.060'
        when kind = 'Field Blank' then '<' || lowest
        when kind = 'Field Replicate' and "Date" like '2024-06%' and parameter = 'Orthophosphate as P'
            then printf('%.3f', 2 * value)
        when kind = 'Field Replicate' then printf('%.3f', value * (1 + 0.12 * noise))
        else printf('%.3f', 0.5 * (1 - 0.08 * noise))
    end as "Result",
    'mg/L' as "Unit",
    lowest as "Reporting Limit",
    case when kind = 'LCS' then 0.5 end as "QC Reference Value"
from samples
cross join (values ('Field Blank'), ('Field Replicate'), ('LCS')) as kinds (kind)
order by all
