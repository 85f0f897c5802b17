/* The S-boxes of DES as logic gates, highest bit first. Made by tools/des_circuits.py. */

STEP void s1(const slice in[6], slice out[4]) /* 73 gates */
{
    const slice t0 = in[0], t1 = in[1], t2 = in[2], t3 = in[3], t4 = in[4], t5 = in[5], t6 = ~t4, t7 = t6 ^ t5,
        t8 = ~t1, t9 = t8 & t0, t10 = t7 ^ t9, t11 = t9 & t4, t12 = t1 ^ t11, t13 = t7 & ~t5, t14 = t12 ^ t13,
        t15 = t14 & t3, t16 = t10 ^ t15, t17 = t12 & ~t0, t18 = t16 | t17, t19 = t18 & t1, t20 = t14 ^ t19,
        t21 = t20 & t4, t22 = t17 ^ t21, t23 = t7 & t10, t24 = t23 ^ t1, t25 = t24 & t3, t26 = t22 ^ t25,
        t27 = t26 | t2, t28 = t16 ^ t27, t29 = t2 ^ t3, t30 = t27 | t15, t31 = t30 & ~t1, t32 = t29 ^ t31,
        t33 = t2 & t28, t34 = ~t29, t35 = t33 ^ t34, t36 = t35 & ~t5, t37 = t34 ^ t36, t38 = t37 | t3, t39 = t33 ^ t38,
        t40 = t39 & t4, t41 = t32 ^ t40, t42 = t23 | t38, t43 = ~t28, t44 = t43 | t5, t45 = t42 ^ t44, t46 = t45 | t0,
        t47 = t41 ^ t46, t48 = t18 & ~t32, t49 = t8 ^ t10, t50 = t49 & t4, t51 = t43 ^ t50, t52 = t51 & t3,
        t53 = t48 ^ t52, t54 = t0 ^ t45, t55 = t54 & t4, t56 = t49 ^ t55, t57 = t18 ^ t47, t58 = t9 ^ t20,
        t59 = t58 | t5, t60 = t57 ^ t59, t61 = t60 | t3, t62 = t56 ^ t61, t63 = t62 & t2, t64 = t53 ^ t63,
        t65 = t19 ^ t37, t66 = t59 ^ t63, t67 = t66 & ~t3, t68 = t36 ^ t67, t69 = t68 & t4, t70 = t65 ^ t69,
        t71 = t3 ^ t50, t72 = t4 ^ t70, t73 = t4 & t2, t74 = t72 ^ t73, t75 = t74 & ~t1, t76 = t71 ^ t75,
        t77 = t76 & ~t0, t78 = t70 ^ t77;
    out[0] = t28, out[1] = t47, out[2] = t64, out[3] = t78;
}

STEP void s2(const slice in[6], slice out[4]) /* 63 gates */
{
    const slice t0 = in[0], t1 = in[1], t2 = in[2], t3 = in[3], t4 = in[4], t5 = in[5], t6 = t4 & ~t0, t7 = t4 ^ t6,
        t8 = t7 | t5, t9 = t6 ^ t8, t10 = t9 ^ t3, t11 = ~t0, t12 = t11 & ~t4, t13 = t1 ^ t12, t14 = t5 ^ t8,
        t15 = t14 ^ t4, t16 = t15 | t3, t17 = t13 ^ t16, t18 = t17 & ~t1, t19 = t10 ^ t18, t20 = t1 & ~t8,
        t21 = t15 ^ t20, t22 = t21 & t0, t23 = t20 ^ t22, t24 = t23 | t2, t25 = t19 ^ t24, t26 = t11 ^ t21,
        t27 = t8 & ~t15, t28 = t27 | t2, t29 = t26 ^ t28, t30 = t12 ^ t29, t31 = t30 | t5, t32 = t28 ^ t31,
        t33 = t32 | t3, t34 = t29 ^ t33, t35 = t2 & ~t14, t36 = t35 | t1, t37 = t34 ^ t36, t38 = t3 ^ t36,
        t39 = t2 ^ t38, t40 = t39 & t1, t41 = t38 ^ t40, t42 = t32 ^ t25, t43 = t13 ^ t40, t44 = t43 & t5,
        t45 = t42 ^ t44, t46 = t45 & ~t4, t47 = t41 ^ t46, t48 = t36 & ~t44, t49 = t9 | t25, t50 = t49 ^ t1,
        t51 = t50 & t4, t52 = t48 ^ t51, t53 = t52 & ~t0, t54 = t47 ^ t53, t55 = t19 ^ t47, t56 = t54 & t4,
        t57 = t55 ^ t56, t58 = t57 & t2, t59 = t26 ^ t58, t60 = t41 ^ t53, t61 = t41 ^ t31, t62 = t61 & t1,
        t63 = t60 ^ t62, t64 = t5 | t57, t65 = t64 & t4, t66 = t63 ^ t65, t67 = t66 | t3, t68 = t59 ^ t67;
    out[0] = t25, out[1] = t37, out[2] = t68, out[3] = t54;
}

STEP void s3(const slice in[6], slice out[4]) /* 64 gates */
{
    const slice t0 = in[0], t1 = in[1], t2 = in[2], t3 = in[3], t4 = in[4], t5 = in[5], t6 = t4 ^ t5, t7 = t6 ^ t3,
        t8 = t4 & t6, t9 = ~t8, t10 = t9 & t1, t11 = t8 ^ t10, t12 = t11 & t2, t13 = t7 ^ t12, t14 = t1 ^ t9,
        t15 = ~t14, t16 = t15 & t2, t17 = t14 ^ t16, t18 = t2 ^ t7, t19 = t18 | t4, t20 = t17 ^ t19, t21 = t15 ^ t20,
        t22 = t21 ^ t10, t23 = t22 & t3, t24 = t20 ^ t23, t25 = t24 | t0, t26 = t13 ^ t25, t27 = t2 ^ t14, t28 = ~t19,
        t29 = t27 ^ t28, t30 = t4 ^ t28, t31 = t7 & ~t5, t32 = t30 ^ t31, t33 = ~t21, t34 = t21 & t3, t35 = t33 ^ t34,
        t36 = t24 | t30, t37 = t35 ^ t36, t38 = t37 & t1, t39 = t32 ^ t38, t40 = t39 & t0, t41 = t29 ^ t40,
        t42 = t19 & t3, t43 = t26 ^ t42, t44 = t7 ^ t43, t45 = t20 | t2, t46 = t44 ^ t45, t47 = t46 | t1,
        t48 = t43 ^ t47, t49 = t15 & t47, t50 = t17 ^ t47, t51 = t50 & ~t4, t52 = t49 ^ t51, t53 = t30 & ~t13,
        t54 = t53 | t3, t55 = t52 ^ t54, t56 = t55 | t0, t57 = t48 ^ t56, t58 = t15 ^ t32, t59 = t31 | t45,
        t60 = t59 & ~t0, t61 = t58 ^ t60, t62 = ~t29, t63 = t4 ^ t29, t64 = t60 | t0, t65 = t63 ^ t64, t66 = t65 | t3,
        t67 = t62 ^ t66, t68 = t67 & t5, t69 = t61 ^ t68;
    out[0] = t26, out[1] = t69, out[2] = t57, out[3] = t41;
}

STEP void s4(const slice in[6], slice out[4]) /* 48 gates */
{
    const slice t0 = in[0], t1 = in[1], t2 = in[2], t3 = in[3], t4 = in[4], t5 = in[5], t6 = t3 ^ t4, t7 = t2 & t6,
        t8 = t6 | t4, t9 = t7 ^ t8, t10 = t9 | t0, t11 = t6 ^ t10, t12 = t0 ^ t10, t13 = t12 | t2, t14 = t12 ^ t13,
        t15 = t0 ^ t11, t16 = t15 & ~t4, t17 = t14 ^ t16, t18 = t17 | t1, t19 = t11 ^ t18, t20 = t17 | t19,
        t21 = t20 & t1, t22 = t15 ^ t21, t23 = t9 ^ t19, t24 = t23 & ~t4, t25 = t22 ^ t24, t26 = t4 ^ t20,
        t27 = t26 ^ t2, t28 = t27 | t0, t29 = t25 ^ t28, t30 = t29 | t5, t31 = t19 ^ t30, t32 = t19 ^ t25,
        t33 = t30 & ~t5, t34 = t32 ^ t33, t35 = ~t28, t36 = t34 ^ t35, t37 = t9 ^ t15, t38 = t10 ^ t27, t39 = t35 & ~t3,
        t40 = t18 ^ t39, t41 = t40 & ~t4, t42 = t38 ^ t41, t43 = t42 | t1, t44 = t37 ^ t43, t45 = t37 ^ t25,
        t46 = t42 & t4, t47 = t45 ^ t46, t48 = t24 & t29, t49 = t47 ^ t48, t50 = t49 & t5, t51 = t44 ^ t50,
        t52 = t49 | t5, t53 = t44 ^ t52;
    out[0] = t31, out[1] = t36, out[2] = t53, out[3] = t51;
}

STEP void s5(const slice in[6], slice out[4]) /* 72 gates */
{
    const slice t0 = in[0], t1 = in[1], t2 = in[2], t3 = in[3], t4 = in[4], t5 = in[5], t6 = ~t0, t7 = t6 & ~t4,
        t8 = t3 ^ t7, t9 = t0 | t3, t10 = t9 & t1, t11 = t8 ^ t10, t12 = t7 | t0, t13 = t4 ^ t12, t14 = t1 ^ t12,
        t15 = t14 & ~t3, t16 = t13 ^ t15, t17 = t16 & t2, t18 = t11 ^ t17, t19 = t10 ^ t16, t20 = t19 | t2,
        t21 = t15 ^ t20, t22 = ~t21, t23 = t22 & t3, t24 = t21 ^ t23, t25 = t24 & ~t5, t26 = t18 ^ t25, t27 = t5 | t0,
        t28 = t22 ^ t27, t29 = t5 & ~t19, t30 = t29 & ~t4, t31 = t28 ^ t30, t32 = t16 | t29, t33 = t22 ^ t5,
        t34 = t28 & ~t4, t35 = t33 ^ t34, t36 = t35 & ~t1, t37 = t32 ^ t36, t38 = t37 | t2, t39 = t31 ^ t38,
        t40 = t12 & t26, t41 = t11 ^ t33, t42 = t41 & ~t5, t43 = t40 ^ t42, t44 = t43 & t3, t45 = t39 ^ t44,
        t46 = t8 ^ t5, t47 = t14 | t42, t48 = t47 & ~t4, t49 = t46 ^ t48, t50 = t11 | t34, t51 = t50 | t0,
        t52 = t49 ^ t51, t53 = t23 ^ t30, t54 = t47 | t3, t55 = t53 ^ t54, t56 = t8 ^ t38, t57 = t56 & ~t4,
        t58 = t45 ^ t57, t59 = t58 & t0, t60 = t55 ^ t59, t61 = t60 & ~t2, t62 = t52 ^ t61, t63 = ~t52, t64 = t0 ^ t34,
        t65 = t64 & t2, t66 = t63 ^ t65, t67 = t15 ^ t44, t68 = t67 & ~t0, t69 = t47 ^ t68, t70 = t69 | t5,
        t71 = t66 ^ t70, t72 = t26 | t56, t73 = t9 & t38, t74 = t73 | t2, t75 = t72 ^ t74, t76 = t75 | t1,
        t77 = t71 ^ t76;
    out[0] = t45, out[1] = t26, out[2] = t77, out[3] = t62;
}

STEP void s6(const slice in[6], slice out[4]) /* 69 gates */
{
    const slice t0 = in[0], t1 = in[1], t2 = in[2], t3 = in[3], t4 = in[4], t5 = in[5], t6 = t0 ^ t5, t7 = t6 ^ t3,
        t8 = t4 | t1, t9 = t7 ^ t8, t10 = t7 & ~t1, t11 = t7 | t3, t12 = t10 ^ t11, t13 = t5 | t12, t14 = t13 & t0,
        t15 = t12 ^ t14, t16 = t15 & t4, t17 = t9 ^ t16, t18 = t4 ^ t6, t19 = t16 | t1, t20 = t18 ^ t19, t21 = t20 & t0,
        t22 = t8 ^ t21, t23 = t22 & ~t2, t24 = t17 ^ t23, t25 = t1 ^ t7, t26 = t11 | t0, t27 = t25 ^ t26, t28 = ~t0,
        t29 = t25 ^ t10, t30 = t29 & ~t0, t31 = t26 ^ t30, t32 = t31 & t3, t33 = t28 ^ t32, t34 = t33 & ~t4,
        t35 = t27 ^ t34, t36 = t12 ^ t30, t37 = t36 | t3, t38 = t33 ^ t37, t39 = t18 ^ t30, t40 = t39 & ~t0,
        t41 = t31 ^ t40, t42 = t41 & ~t4, t43 = t38 ^ t42, t44 = t43 & ~t2, t45 = t35 ^ t44, t46 = t5 ^ t33,
        t47 = t25 ^ t46, t48 = t47 | t2, t49 = t46 ^ t48, t50 = t2 | t46, t51 = t2 ^ t50, t52 = t51 & t5,
        t53 = t50 ^ t52, t54 = t29 ^ t49, t55 = t54 & ~t5, t56 = t54 ^ t55, t57 = t56 & t0, t58 = t53 ^ t57,
        t59 = t58 & ~t4, t60 = t49 ^ t59, t61 = ~t32, t62 = t61 & t1, t63 = t51 ^ t62, t64 = t36 ^ t55, t65 = t64 & t0,
        t66 = t49 ^ t65, t67 = t66 & t2, t68 = t63 ^ t67, t69 = t63 & t66, t70 = t16 | t23, t71 = t70 | t3,
        t72 = t69 ^ t71, t73 = t72 & t4, t74 = t68 ^ t73;
    out[0] = t60, out[1] = t74, out[2] = t24, out[3] = t45;
}

STEP void s7(const slice in[6], slice out[4]) /* 67 gates */
{
    const slice t0 = in[0], t1 = in[1], t2 = in[2], t3 = in[3], t4 = in[4], t5 = in[5], t6 = t2 & ~t5, t7 = t1 ^ t6,
        t8 = t7 ^ t3, t9 = t2 ^ t5, t10 = t2 & t1, t11 = t9 ^ t10, t12 = t1 ^ t5, t13 = t12 & t3, t14 = t11 ^ t13,
        t15 = t14 & t4, t16 = t8 ^ t15, t17 = t4 | t14, t18 = t9 & t1, t19 = t17 ^ t18, t20 = t16 | t18,
        t21 = t15 & t20, t22 = t21 & ~t1, t23 = t15 ^ t22, t24 = t20 ^ t23, t25 = t24 & ~t5, t26 = t19 ^ t25,
        t27 = t26 & ~t0, t28 = t16 ^ t27, t29 = t28 ^ t26, t30 = t0 | t2, t31 = t29 ^ t30, t32 = ~t30, t33 = t17 ^ t32,
        t34 = t33 | t0, t35 = t31 ^ t34, t36 = t8 ^ t32, t37 = t0 & ~t18, t38 = t28 & ~t0, t39 = t38 & t4,
        t40 = t37 ^ t39, t41 = t40 & t3, t42 = t36 ^ t41, t43 = t42 & t5, t44 = t35 ^ t43, t45 = t0 ^ t8,
        t46 = t18 | t39, t47 = t46 & t5, t48 = t45 ^ t47, t49 = t20 & ~t1, t50 = t48 ^ t49, t51 = t35 ^ t48, t52 = ~t50,
        t53 = t47 ^ t27, t54 = t53 & ~t2, t55 = t52 ^ t54, t56 = t55 & ~t3, t57 = t51 ^ t56, t58 = t57 | t4,
        t59 = t50 ^ t58, t60 = t18 ^ t48, t61 = t3 & ~t9, t62 = t61 | t4, t63 = t60 ^ t62, t64 = t31 & t43,
        t65 = t49 ^ t38, t66 = t62 ^ t33, t67 = t66 & ~t3, t68 = t65 ^ t67, t69 = t68 | t1, t70 = t64 ^ t69,
        t71 = t70 & t5, t72 = t63 ^ t71;
    out[0] = t28, out[1] = t44, out[2] = t59, out[3] = t72;
}

STEP void s8(const slice in[6], slice out[4]) /* 60 gates */
{
    const slice t0 = in[0], t1 = in[1], t2 = in[2], t3 = in[3], t4 = in[4], t5 = in[5], t6 = ~t4, t7 = t6 & t2,
        t8 = t1 ^ t7, t9 = t2 | t1, t10 = t6 ^ t9, t11 = t10 | t0, t12 = t8 ^ t11, t13 = t1 & ~t11, t14 = t13 | t3,
        t15 = t12 ^ t14, t16 = ~t14, t17 = t6 | t2, t18 = t16 ^ t17, t19 = t9 & t14, t20 = t19 & ~t1, t21 = t18 ^ t20,
        t22 = t21 & ~t0, t23 = t21 ^ t22, t24 = t23 | t5, t25 = t15 ^ t24, t26 = t1 ^ t2, t27 = t2 ^ t10,
        t28 = t27 | t3, t29 = t26 ^ t28, t30 = t27 & ~t18, t31 = t30 | t5, t32 = t29 ^ t31, t33 = t8 ^ t32,
        t34 = t4 & ~t3, t35 = t33 ^ t34, t36 = t1 & ~t28, t37 = t36 & t5, t38 = t35 ^ t37, t39 = t38 | t0,
        t40 = t32 ^ t39, t41 = t0 ^ t27, t42 = t12 ^ t41, t43 = t42 | t4, t44 = t19 ^ t43, t45 = t44 | t5,
        t46 = t41 ^ t45, t47 = ~t29, t48 = t34 ^ t15, t49 = t45 & t1, t50 = t48 ^ t49, t51 = t50 & t5, t52 = t47 ^ t51,
        t53 = t52 | t3, t54 = t46 ^ t53, t55 = t54 ^ t44, t56 = t39 ^ t24, t57 = t12 | t1, t58 = t56 ^ t57,
        t59 = t56 & ~t4, t60 = t58 ^ t59, t61 = t60 & ~t5, t62 = t55 ^ t61, t63 = t31 & t50, t64 = t63 & ~t3,
        t65 = t62 ^ t64;
    out[0] = t65, out[1] = t25, out[2] = t40, out[3] = t54;
}
