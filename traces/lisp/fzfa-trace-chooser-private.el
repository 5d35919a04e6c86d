;;; fzfa-trace-chooser-private.el --- Read how a picker works inside -*- lexical-binding: t; -*-

;;; Commentary:

;; The chooser model's private fields, which a user may choose to pin.

;;; Code:

(require 'fzfa-trace-chooser-menu)

(declare-function fzfa-session-apply-fn "ext:fzfa")
(declare-function fzfa-session-directory "ext:fzfa")
(declare-function fzfa-session-sources "ext:fzfa")
(declare-function fzfa-source-last-result "ext:fzfa")
(declare-function fzfa-source-rank "ext:fzfa")

(defun fzfa-trace--owner (key object)
  "Return the position of the source with OBJECT as its KEY, or describe OBJECT."
  (or (and object (seq-position fzfa-trace--specs object (lambda (spec _) (eq (plist-get spec key) object))))
      (fzfa-trace--or-none object)))

(defun fzfa-trace--result ()
  "Return the table's last answer, without scores, actions and locations."
  (mapcar (lambda (text)
            (let ((copy (copy-sequence text)))
              (remove-list-of-text-properties 0 (length copy) '(completion-score fzfa-multi-action fzfa-location) copy)
              copy))
          (and fzfa-trace--view (fzfa-trace--view-answer fzfa-trace--view))))

(defun fzfa-trace--request ()
  "Return what the picker has told `completing-read' and the completion styles."
  (list :match (fzfa-trace--truth (fzfa-trace--view-match fzfa-trace--view))
        :history (fzfa-trace--owner :history (fzfa-trace--view-history fzfa-trace--view))
        :default (fzfa-trace--or-none (fzfa-trace--view-default fzfa-trace--view))
        :category (fzfa-trace--or-none (fzfa-trace--metadata 'category))
        :styled (seq-filter (lambda (category)
                              (equal (alist-get 'styles (alist-get category completion-category-overrides)) '(fzfa)))
                            (cons 'fzfa-multi (mapcar (lambda (at) (intern (format "kind%d" at))) fzfa-trace--offered)))
        :styles (mapcar #'fzfa-trace-atom completion-styles)))

(fzfa-trace-defstate fzfa-trace--user-ivy-options nil
  "What `fzfa-trace--ivy-options' gave as the outermost picker was called.")

(defun fzfa-trace--ivy-options ()
  "Return an alist of Ivy's prompt options and their values, with nil for void."
  (mapcar (lambda (option) (cons option (and (boundp option) (symbol-value option))))
          '(ivy-count-format ivy-pre-prompt-function)))

(defun fzfa-trace--overridden ()
  "Return those of Ivy's prompt options that no longer have the user's value."
  (mapcar #'car (seq-difference (fzfa-trace--ivy-options) fzfa-trace--user-ivy-options)))

(defun fzfa-trace--session ()
  "Describe the current minibuffer's session, if the subject's has these slots."
  (when-let* (((fboundp 'fzfa-session-directory))
              ((fboundp 'fzfa-session-apply-fn))
              (session (bound-and-true-p fzfa--minibuffer-session)))
    (list :directory (fzfa-trace--or-none (fzfa-session-directory session))
          :apply (fzfa-trace--owner :apply (fzfa-session-apply-fn session)))))

(defun fzfa-trace--hidden-ranks ()
  "Count the sources that have a rank and no candidates."
  (when-let* (((fboundp 'fzfa-session-sources))
              ((fboundp 'fzfa-source-last-result))
              ((fboundp 'fzfa-source-rank))
              (session (bound-and-true-p fzfa--minibuffer-session)))
    (seq-count (lambda (source) (not (or (fzfa-source-last-result source) (eql (fzfa-source-rank source) 0))))
               (fzfa-session-sources session))))

(defun fzfa-trace--row (candidate)
  "Describe the row for CANDIDATE, and the action on its tag."
  (let ((looks (fzfa-trace--looks candidate)))
    (list :header (plist-get looks :header) :shown (plist-get looks :title) :note (plist-get looks :note)
          :aligned (pcase (get-text-property 0 'display (fzfa-trace--note candidate))
                     (`(space :align-to (+ left ,(and (pred integerp) column)))
                      (fzfa-trace--truth (seq-every-p (lambda (each) (< (string-width (fzfa-trace--title each)) column))
                                                      (fzfa-trace--rows-on-show))))
                     (_ 'none))
          :action (pcase (and (fzfa-trace--setting-p "internal")
                              (plist-member (text-properties-at (max 0 (1- (length candidate))) candidate) 'fzfa-multi-action))
                    ('nil 'none)
                    (`(,_ ,action . ,_) (if (functionp action) (fzfa-trace--owner :action action) 'empty))))))

(defun fzfa-trace--newest-record ()
  "Return the newest replay record, if the subject keeps them as fzfa 1.0.4 does."
  (let ((record (car-safe (bound-and-true-p fzfa--sessions))))
    (and (plistp record) record)))

(defun fzfa-trace--recorded (key)
  "Return KEY of each source in the newest replay record."
  (mapcar (lambda (source) (plist-get source key)) (plist-get (fzfa-trace--newest-record) :sources)))

(defun fzfa-trace--same-call (specs prompt)
  "Return same if SPECS and PROMPT are the caller's, and otherwise different."
  (if (and (equal specs fzfa-trace--specs) (equal prompt fzfa-trace--base-prompt)) 'same 'different))

(defun fzfa-trace--replay-record ()
  "Describe the newest replay record."
  (if-let* ((record (fzfa-trace--newest-record)))
      (list :narrowed (fzfa-trace--or-none (plist-get record :narrow-idx))
            :displays (mapcar #'fzfa-trace--or-none (fzfa-trace--recorded :display))
            :inputs (mapcar #'fzfa-trace--or-none (fzfa-trace--recorded :initial-input))
            :call (fzfa-trace--same-call (fzfa-trace--recorded :spec) (plist-get record :prompt)))
    'none))

(provide 'fzfa-trace-chooser-private)
;;; fzfa-trace-chooser-private.el ends here
