;;; fzfa-trace-tags.el --- Read the tags of several sources -*- lexical-binding: t; -*-

;;; Commentary:

;; With several sources, a hidden last character tells a candidate's source.  Which
;; characters those are is the subject's affair, so they are learned from it once,
;; and a history always spells them from `fzfa-trace--first-tag' on.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-worker)

(declare-function fzfa--tofu-suffix "ext:fzfa")

(defconst fzfa-trace--first-tag #x100000
  "The character that stands for the first source's tag in a history.")

(defvar fzfa-trace--own-tags nil
  "The subject's tag for each source, or nil if they are those of a history.")

(defun fzfa-trace--learn-tags ()
  "Set `fzfa-trace--own-tags'.  A tag that may occur in ordinary text is not taken."
  (let ((tags (cl-loop for source below 100
                       collect (ignore-errors (if (fboundp 'fzfa--tofu-suffix)
                                                  (string-to-char (fzfa--tofu-suffix source))
                                                (+ (symbol-value 'fzfa--tofu-base) source))))))
    (when (and (not (eql (car tags) fzfa-trace--first-tag))
               (cl-loop for (tag . others) on tags always (and tag (>= tag #xf0000) (not (memq tag others)))))
      (setq fzfa-trace--own-tags tags fzfa-trace-respell-function #'fzfa-trace--respell-tag))))

(add-hook 'fzfa-trace-probe-hook #'fzfa-trace--learn-tags)

(defun fzfa-trace-tag (source)
  "Return the subject's tag for the SOURCE at a position."
  (or (nth source fzfa-trace--own-tags) (+ fzfa-trace--first-tag source)))

(defun fzfa-trace-tag-of (text)
  "Return the position of the source whose tag ends TEXT, or nil."
  (let ((last (if (length> text 0) (aref text (1- (length text))) 0)))
    (cond (fzfa-trace--own-tags (seq-position fzfa-trace--own-tags last #'eq))
          ((>= last fzfa-trace--first-tag) (- last fzfa-trace--first-tag)))))

(defun fzfa-trace--untag (text)
  "Return TEXT without the tag that may end it."
  (if (fzfa-trace-tag-of text) (substring text 0 -1) text))

(defun fzfa-trace--respell-tag (text)
  "Return TEXT with the tag that a history has for its source."
  (if-let* ((source (fzfa-trace-tag-of text)))
      (concat (substring text 0 -1)
              (apply #'propertize (string (+ fzfa-trace--first-tag source)) (text-properties-at (1- (length text)) text)))
    text))

(provide 'fzfa-trace-tags)
;;; fzfa-trace-tags.el ends here
