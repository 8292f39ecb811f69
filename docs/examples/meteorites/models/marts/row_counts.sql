select
    (select count(*) from marts.recent_landings) as recent,
    (select count(*) from marts.class_masses) as classes,
    (select count(*) from marts.heavy_landings) as heavy,
    (select count(*) from marts.heavy_l6) as heavy_l6,
    (select count(*) from marts.heavy_h5) as heavy_h5,
    (select count(*) from marts.heavy_h4) as heavy_h4
