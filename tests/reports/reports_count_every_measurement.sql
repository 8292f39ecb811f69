-- The coverage and before-and-after reports must each count every measurement once.
select
    (select count(*) from trusted.measurements) as measurements,
    (select coalesce(sum(results), 0) from reports.coverage) as in_coverage,
    (select coalesce(sum(accepted), 0) from reports.before_after) as in_before_after
where measurements <> in_coverage or measurements <> in_before_after
